import {
  assertSchemaCompatibility,
  type BackendFactory,
  type JobProgress,
  LATEST_SCHEMA_VERSION,
  type PgPool,
  type PgQueryResult,
  PostgresConnection,
  PostgresQueueBackend,
  type Processor,
  Queue,
  runMigrations,
  Worker,
} from 'bullmq';
import type { Logger } from 'pino';
import { MatchloomError } from '../core/errors.js';
import type { Settings } from '../core/settings.js';
import type { Database } from '../store/connection/database.js';
import { sqlState, UnreachableError } from '../store/connection/faults.js';
import { openJobPool, SCHEMA } from './job-pool.js';

export type JobQueue<Data> = Queue<Data, void, string, Data, void, string, PostgresQueueBackend, PgPool>;
export type JobWorker<Data> = Worker<Data, void, string, PostgresQueueBackend, JobProgress, PgPool>;

const EVENTS_KEPT = 1000;
const RETRY_MS = 1000;
const QUIET_BETWEEN_WARNINGS_MS = 10_000;
const DAY_MS = 86_400_000;

/** BullMQ on its Postgres backend, with its tables in matchloom's own schema. Finished jobs are deleted at once. */
export class JobEngine {
  private readonly queues: { close(): Promise<void> }[] = [];
  readonly connection: PgPool;
  private readonly embedded: boolean;
  private warnedAt = -Infinity;

  static async open(database: Database, settings: Settings, logger: Logger): Promise<JobEngine> {
    await migrateJobTables(database);
    return new JobEngine(database, settings, logger);
  }

  private constructor(
    database: Database,
    private readonly settings: Settings,
    private readonly logger: Logger,
  ) {
    this.embedded = database.driver.embedded;
    this.connection = openJobPool(database, (error) => this.toWaitOut(error));
  }

  async queue<Data>(name: string): Promise<JobQueue<Data>> {
    const queue: JobQueue<Data> = new Queue(
      name,
      {
        connection: this.connection,
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 },
        streams: { events: { maxLen: EVENTS_KEPT } },
      },
      backendInSchema,
    );
    this.queues.push(queue.on('error', (error) => this.warn(error)));
    await queue.waitUntilReady();
    // The process that had the embedded database before has ended. The scheduler queues again what it left undone.
    if (this.embedded) await queue.obliterate({ force: true });
    return queue;
  }

  /** For a queue that is open. A job's signal aborts when another worker has been given the job. */
  worker<Data>(name: string, concurrency: number, process: Processor<Data, void>): JobWorker<Data> {
    // A long transaction on the embedded database's one connection must not be taken for a dead worker.
    const lockMs = this.embedded ? DAY_MS : Math.ceil(this.settings.leaseTimeout * 500);
    const worker: JobWorker<Data> = new Worker(
      name,
      process,
      {
        connection: this.connection,
        concurrency,
        lockDuration: lockMs,
        stalledInterval: Math.ceil(lockMs / 5),
        // A group that kills its workers is stopped by its circuit breaker, which spares the rest of its domain.
        maxStalledCount: 1_000_000,
        runRetryDelay: RETRY_MS,
        drainDelay: 2,
      },
      workerBackend,
    );
    return worker
      .on('error', (error) => this.warn(error))
      .on('stalled', (jobId) =>
        this.logger.warn({ event: 'job-stalled', queue: name, jobId }, 'A silent worker has lost its job.'),
      )
      .on('lockRenewalFailed', (jobIds) => jobIds.forEach((jobId) => worker.cancelJob(jobId)));
  }

  /** Close the workers first. */
  async close(): Promise<void> {
    await Promise.all(this.queues.map((queue) => queue.close()));
    await this.connection.end();
  }

  /** BullMQ pauses and tries again only for a refused connection. After any other fault it would spin. */
  private toWaitOut(error: unknown): unknown {
    if (sqlState(error)?.startsWith('BM')) return error;
    const unreachable = new UnreachableError({
      code: 'database-unreachable',
      problem: `Cannot reach the job queue in the database. ${error instanceof MatchloomError ? error.problem : (error as Error).message}`,
      fix: 'Check that the server is running.',
      cause: error,
    });
    this.warn(unreachable);
    return Object.assign(unreachable, { code: 'ECONNREFUSED' });
  }

  private warn(err: unknown): void {
    if (performance.now() - this.warnedAt < QUIET_BETWEEN_WARNINGS_MS) return;
    this.warnedAt = performance.now();
    this.logger.warn({ event: 'job-queue-failed', err }, 'The job queue failed, and will be tried again.');
  }
}

/** BullMQ takes the name of a schema only with a pool that it makes itself. */
const backendInSchema: BackendFactory<PostgresQueueBackend, PgPool> = (name, options) => {
  const connection = Object.assign(new PostgresConnection(options.connection), { schema: SCHEMA });
  return new PostgresQueueBackend(connection, name, options);
};

/**
 * A connection keeps the failure of its first check of the schema for ever, and a worker then spins on it and freezes the
 * process. Opening the queue has made that check already.
 */
const workerBackend: typeof backendInSchema = (name, options) => {
  const backend = backendInSchema(name, options);
  backend.connection.waitUntilReady = () => Promise.resolve();
  return backend;
};

async function migrateJobTables(database: Database): Promise<void> {
  // Even with nothing to do, the migrator alters a table, and so would wait for a running pg_dump.
  if ((await versionOfJobTables(database)) >= LATEST_SCHEMA_VERSION) return;
  const session = await database.driver.connect();
  // The schema exists. Even with IF NOT EXISTS, making it needs a right that its owner may lack.
  const query = <Row>(sql: string, parameters?: readonly unknown[]): Promise<PgQueryResult<Row>> =>
    sql.startsWith('CREATE SCHEMA') ? Promise.resolve({ rows: [] }) : session.query<Row>(sql, parameters);
  await runMigrations({ query }, SCHEMA).finally(() => session.release());
}

async function versionOfJobTables(database: Database): Promise<number> {
  const found = await database.query(`select where to_regclass('${SCHEMA}.migration') is not null`);
  return found.rowCount > 0 ? assertSchemaCompatibility(database, SCHEMA) : 0;
}
