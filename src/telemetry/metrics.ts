import { METHODS } from 'node:http';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Settings } from '../core/settings.js';
import { type Freshness, groupGauges } from './group-gauges.js';

const STAGES = {
  cycle: 'a whole cycle',
  fetch: 'one read of changes, nodes or lists',
  index: 'readying a search',
  chunk: 'searching one chunk',
  checkpoint: 'checkpointing one chunk',
  save: 'staging one batch of lists',
  publish: 'publishing a cycle',
};
type Stage = keyof typeof STAGES;

const STAGE_BUCKETS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600, 3600];
const REQUEST_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];

/** What is read at each scrape, not counted as it happens. */
export interface Levels {
  checkpointBytes: number;
  snapshotBytes: number;
  databaseIsUp: boolean;
  groups: Freshness[];
}

/** One process's metrics. Every label takes its values from a fixed set, or from a set number of groups. */
export class Metrics {
  private readonly registry = new Registry();
  private readonly durations = Object.fromEntries(
    Object.entries(STAGES).map(([stage, what]) => [
      stage,
      new Histogram({
        ...this.named(`${stage}_duration_seconds`, `The time taken by ${what}.`),
        buckets: STAGE_BUCKETS,
      }),
    ]),
  );
  private readonly counts = {
    nodesProcessed: new Counter(this.named('nodes_processed_total', 'Nodes whose lists were searched or mended.')),
    matchesGenerated: new Counter(this.named('matches_generated_total', 'Entries of those lists, spares included.')),
    matchesSaved: new Counter(this.named('matches_saved_total', 'Matches in the lists that publishing changed.')),
  };
  private readonly cycles = new Counter(this.named('cycles_total', 'Published cycles.', 'kind'));
  private readonly errors = new Counter(
    this.named('errors_total', 'Failed steps; at "cycle", failed cycles.', 'stage'),
  );
  private readonly retries = new Counter(this.named('retries_total', 'Failed steps that were tried again.', 'stage'));
  private readonly requests = new Histogram({
    ...this.named('http_request_duration_seconds', 'The time taken to answer.', 'method', 'route', 'status'),
    buckets: REQUEST_BUCKETS,
  });
  private readonly gauges = {
    queueFill: this.gauge('queue_fill_ratio', 'How full the fullest queue of lists to save is, from 0 to 1.'),
    busyThreads: this.gauge('threads_busy', 'Threads that are searching.'),
    threads: this.gauge('threads', 'Threads that one search may use.'),
    checkpointBytes: this.gauge('checkpoint_bytes', 'The size of the checkpoint files.'),
    snapshotBytes: this.gauge('snapshot_cache_bytes', 'The size of the snapshots that are kept in memory.'),
    residentBytes: this.gauge('resident_memory_bytes', 'The memory of the process.'),
    databaseUp: this.gauge('database_up', '1 if the database answered the last question of a scrape.'),
  };
  private readonly setGroups = groupGauges(this.registry);
  /** The lists that wait to be saved, by the observer of each cycle that has any. */
  private readonly queues = new Map<object, number>();

  constructor(private readonly settings: Pick<Settings, 'threads' | 'queueCapacity'>) {
    this.gauges.threads.set(settings.threads);
    // A counter that first appears with the value 1 would show no increase.
    for (const stage of Object.keys(STAGES))
      for (const counter of [this.errors, this.retries]) counter.inc({ stage }, 0);
    for (const kind of ['full', 'incremental', 'idle']) this.cycles.inc({ kind }, 0);
  }

  timed(stage: Stage, seconds: number): void {
    this.durations[stage].observe(seconds);
  }

  failed(stage: Stage, willRetry: boolean): void {
    this.errors.inc({ stage });
    if (willRetry) this.retries.inc({ stage });
  }

  counted(what: keyof Metrics['counts'], count: number): void {
    this.counts[what].inc(count);
  }

  moved(cycle: object, what: 'queuedLists' | 'busyThreads', change: number): void {
    if (what === 'busyThreads') return this.gauges.busyThreads.inc(change);
    const lists = (this.queues.get(cycle) ?? 0) + change;
    if (lists === 0) this.queues.delete(cycle);
    else this.queues.set(cycle, lists);
  }

  published(kind: string): void {
    this.cycles.inc({ kind });
  }

  answered(method: string, route: string, status: number, seconds: number): void {
    this.requests.observe({ method: METHODS.includes(method) ? method : 'other', route, status }, seconds);
  }

  async render(levels: Levels): Promise<{ contentType: string; text: string }> {
    const { gauges, registry } = this;
    gauges.queueFill.set(Math.min(1, Math.max(0, ...this.queues.values()) / this.settings.queueCapacity));
    gauges.checkpointBytes.set(levels.checkpointBytes);
    gauges.snapshotBytes.set(levels.snapshotBytes);
    gauges.residentBytes.set(process.memoryUsage.rss());
    gauges.databaseUp.set(Number(levels.databaseIsUp));
    this.setGroups(levels.groups);
    return { contentType: registry.contentType, text: await registry.metrics() };
  }

  private gauge(name: string, help: string): Gauge {
    return new Gauge(this.named(name, help));
  }

  private named(
    name: string,
    help: string,
    ...labelNames: string[]
  ): { name: string; help: string; labelNames: string[]; registers: Registry[] } {
    return { name: `matchloom_${name}`, help, labelNames, registers: [this.registry] };
  }
}
