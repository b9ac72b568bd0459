import { testOf } from '../scoring/scorer.js';
import type { BarredRows } from '../snapshot/exclusions.js';
import { withWishesBothWays } from '../snapshot/side-view.js';
import type { Records } from './records.js';

/** Rows in clusters, which join unless a rule or an exclusion keeps any two of their rows apart. */
export class Partition {
  /** Each row's cluster, named by one of its rows. */
  readonly clusterOf: Int32Array;
  private readonly members = new Map<number, number[]>();
  /** Under rules: one row for each record of a cluster, since copies pass and fail alike. */
  private readonly distinct = new Map<number, Set<number>>();
  private readonly tests: ((one: number, other: number) => boolean)[];
  private readonly barred: BarredRows;

  constructor(private readonly records: Records) {
    const view = withWishesBothWays(records.snapshot.view('left'));
    this.clusterOf = Int32Array.from(records.at.left.keys());
    this.tests = view.checks.map(testOf);
    this.barred = view.barred;
  }

  rowsOf(cluster: number): readonly number[] {
    return this.members.get(cluster) ?? [cluster];
  }

  /** The clusters of more than one row. */
  groups(): number[][] {
    return [...this.members.values()];
  }

  /** The clusters of two rows, the smaller first. */
  bySize(one: number, other: number): [small: number, large: number] {
    const [a, b] = [this.clusterOf[one], this.clusterOf[other]];
    return this.rowsOf(a).length <= this.rowsOf(b).length ? [a, b] : [b, a];
  }

  mayJoin(one: number, other: number): boolean {
    const [small, large] = this.bySize(one, other);
    return small === large || (!this.areExcluded(small, large) && this.passRules(small, large));
  }

  /** Returns whether the two rows now share a cluster. */
  join(one: number, other: number): boolean {
    if (!this.mayJoin(one, other)) return false;
    const [small, large] = this.bySize(one, other);
    if (small === large) return true;
    if (this.tests.length > 0) {
      const distinct = this.distinctOf(large);
      for (const row of this.distinctOf(small)) distinct.add(row);
      this.distinct.set(large, distinct).delete(small);
    }
    const rows = this.members.get(large) ?? [large];
    for (const row of this.rowsOf(small)) {
      this.clusterOf[row] = large;
      rows.push(row);
    }
    this.members.set(large, rows).delete(small);
    return true;
  }

  /** Puts each row with the first of the others that it may join. */
  joinAll(rows: readonly number[]): void {
    const firsts: number[] = [];
    // A cluster that has refused a record refuses its copies.
    const refusals = new Map<number, number>();
    for (const row of rows) {
      let at = refusals.get(this.standIn(row)) ?? 0;
      while (at < firsts.length && !this.join(row, firsts[at])) at++;
      if (at === firsts.length) firsts.push(row);
      refusals.set(this.standIn(row), at);
    }
  }

  private standIn(row: number): number {
    const record = this.records.at.left[row];
    return record < 0 ? row : this.records.rowOf(record);
  }

  private distinctOf(cluster: number): Set<number> {
    return this.distinct.get(cluster) ?? new Set([this.standIn(cluster)]);
  }

  private areExcluded(small: number, large: number): boolean {
    const { offsets, partners } = this.barred;
    const barsLarge = (row: number): boolean =>
      partners.subarray(offsets[row], offsets[row + 1]).some((partner) => this.clusterOf[partner] === large);
    return partners.length > 0 && this.rowsOf(small).some(barsLarge);
  }

  private passRules(small: number, large: number): boolean {
    if (this.tests.length === 0) return true;
    const others = this.distinctOf(large);
    for (const one of this.distinctOf(small))
      for (const other of others) if (!this.tests.every((test) => test(one, other))) return false;
    return true;
  }
}
