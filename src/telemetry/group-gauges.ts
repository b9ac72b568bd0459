import { Gauge, type Registry } from 'prom-client';

/** How fresh one group's lists are. Under empty names, the sum or the worst of all the groups that have no labels. */
export interface Freshness {
  domain: string;
  group: string;
  pendingChanges: number;
  pendingSeconds: number;
  /** In seconds since 1970. */
  publishedAt: number | null;
  recall: number | null;
  failedCycles: number;
  emptyShare: number | null;
  breakerOpen: number;
  paused: number;
}

const GAUGES: [fact: Exclude<keyof Freshness, 'domain' | 'group'>, name: string, help: string][] = [
  ['pendingChanges', 'pending_changes', 'Changes that the lists do not show yet.'],
  ['pendingSeconds', 'oldest_pending_change_age_seconds', 'The age of the oldest such change, or 0.'],
  ['publishedAt', 'last_success_timestamp_seconds', 'When a cycle last published.'],
  ['recall', 'recall', 'The measured recall of the lists; 1 for exact search.'],
  ['failedCycles', 'failed_cycles_since_success', 'Cycles that have failed since one last published.'],
  ['emptyShare', 'empty_lists_ratio', 'The share of lists that are empty, in a sample.'],
  ['breakerOpen', 'breaker_open', "1 while the group's circuit breaker is open."],
  ['paused', 'paused', "1 while the group's domain is paused."],
];

/** Gives the function that replaces all their series, so that a dropped group leaves none behind. */
export function groupGauges(registry: Registry): (groups: Freshness[]) => void {
  const gauges = GAUGES.map(([fact, name, help]) => ({
    fact,
    gauge: new Gauge({ name: `matchloom_${name}`, help, labelNames: ['domain', 'group'], registers: [registry] }),
  }));
  return (groups) => {
    for (const { fact, gauge } of gauges) {
      gauge.reset();
      for (const { domain, group, [fact]: value } of groups) if (value !== null) gauge.set({ domain, group }, value);
    }
  };
}
