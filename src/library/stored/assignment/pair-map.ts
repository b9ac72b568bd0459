import type { IdPair } from '../../../core/node-table.js';

/** Values by pair of ids. In a symmetric group, a pair is the same in either order. */
export class PairMap<Value> {
  private readonly values = new Map<string, Value[]>();

  constructor(private readonly bipartite: boolean) {}

  add(pair: IdPair, ...values: Value[]): void {
    this.values.set(this.keyOf(pair), [...this.get(pair), ...values]);
  }

  get(pair: IdPair): Value[] {
    return this.values.get(this.keyOf(pair)) ?? [];
  }

  private keyOf(pair: IdPair): string {
    return (this.bipartite ? pair : pair.toSorted()).join('\0');
  }
}
