import { LAYOUT } from '../bounds/kernel.js';
import type { Program } from '../bounds/program.js';

/** Where a program's vector steps stand, so that later steps can point to them. */
export class StepLinks {
  /** By field, in the last query that had one. */
  private readonly latest = new Map<number, number>();
  /** Those of the query that is being written. */
  private open: number[] = [];
  /** How many candidates that query needs at the least, or 0 to leave its cut to its target. */
  rank = 0;

  constructor(private readonly program: Program) {}

  clear(): void {
    this.latest.clear();
  }

  /** `follows` says that queries scan each tile in the order written, so that earlier ones may do this one's work. */
  add(step: number, field: number, follows: boolean): void {
    const earlier = this.latest.get(field);
    if (follows && earlier !== undefined) this.program.words[earlier + LAYOUT.DENSE_NEXT / 4] = 4 * (step - earlier);
    this.latest.set(field, step);
    this.open.push(step);
  }

  /** Writes the step of kernel/refine.ts, if the query needs it. Returns whether it did. */
  refine(): boolean {
    const { program, open, rank } = this;
    this.rank = 0;
    if (open.length === 0) return false;
    const start = program.length;
    for (const word of [LAYOUT.STEP_REFINE, rank, open.length, ...open.map((step) => 4 * (start - step))])
      program.push(word);
    this.open = [];
    return true;
  }
}
