import { totalmem } from 'node:os';
import { usableCores } from './cores.js';
import { InputError } from './errors.js';

/** One row of the table. Types, flags, variables, validation and the manual's reference all follow from the rows. */
export interface Setting<Value = unknown> {
  /** `database` and `cycle` settings apply to every stored group; `service` ones to `serve` and `worker`. */
  readonly topic: 'database' | 'cycle' | 'service';
  readonly description: string;
  /** What stands for the value in help: `URL`, `SECONDS`. */
  readonly placeholder: string;
  readonly default: Value;
  /** How to state a default that depends on the machine. */
  readonly defaultText?: string;
  /** Ends the sentence "It must be…". */
  readonly expected: string;
  /** Never repeated in a message. */
  readonly secret?: boolean;
  /** The value meant, or undefined if there is none. */
  readonly read: (given: unknown) => Value | undefined;
}

type Kind<Value> = Pick<Setting<Value>, 'placeholder' | 'default' | 'expected' | 'read'>;

function numeric(placeholder: string, byDefault: number, min: number, max: number, whole: boolean): Kind<number> {
  return {
    placeholder,
    default: byDefault,
    expected: `a ${whole ? 'whole number' : 'number'} from ${min} to ${max}`,
    read(given) {
      const value = typeof given === 'string' && /^\s*(\d+\.?\d*|\.\d+)\s*$/.test(given) ? Number(given) : given;
      const fits = typeof value === 'number' && value >= min && value <= max && (!whole || Number.isInteger(value));
      return fits ? value : undefined;
    },
  };
}

const count = (byDefault: number, min: number, max: number): Kind<number> => numeric('N', byDefault, min, max, true);

// Timers overflow past 2^31 milliseconds.
const seconds = (byDefault: number, min: number): Kind<number> => numeric('SECONDS', byDefault, min, 2_000_000, false);

const mebibytes = (byDefault: number, min: number): Kind<number> => numeric('MIB', byDefault, min, 2 ** 24, true);

function text<Default extends string | undefined>(
  placeholder: string,
  byDefault: Default,
  pattern = /\S/,
  expected = 'text that is not blank',
): Kind<string | Default> {
  const read = (given: unknown): string | undefined =>
    typeof given === 'string' && pattern.test(given) ? given : undefined;
  return { placeholder, default: byDefault, expected, read };
}

function choice<const Word extends string>(placeholder: string, words: Word[], byDefault: NoInfer<Word>): Kind<Word> {
  const read = (given: unknown): Word | undefined => words.find((word) => word === given);
  return { placeholder, default: byDefault, expected: `one of ${words.join(', ')}`, read };
}

function setting<Value>(
  topic: Setting['topic'],
  kind: Kind<Value>,
  description: string,
  more: Pick<Setting, 'defaultText' | 'secret'> = {},
): Setting<Value> {
  return { topic, description, ...kind, ...more };
}

const machineMebibytes = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;

export const SETTINGS = {
  databaseUrl: setting(
    'database',
    text('URL', undefined, /^postgres(ql)?:\/\//, 'a URL such as postgres://user:password@host:5432/database'),
    'The Postgres server to use. Without it the database is embedded.',
    { secret: true },
  ),
  data: setting('database', text('DIR', '.matchloom'), 'Holds the embedded database and the checkpoints.'),
  connections: setting(
    'database',
    count(10, 2, 1000),
    "The size of a process's pool of connections to the server. One domain may use half of it.",
  ),
  connectTimeout: setting(
    'database',
    seconds(10, 0.1),
    'A server that does not answer a new connection or a health check for this long counts as unreachable.',
  ),
  poolTimeout: setting('database', seconds(30, 0.001), "How long a call waits for one of the pool's connections."),
  lockTimeout: setting('database', seconds(30, 0.001), 'How long a statement waits for a lock on the server.'),
  statementTimeout: setting(
    'database',
    seconds(1800, 0.001),
    'How long a statement may run on the server, and a call may wait for the embedded database.',
  ),

  threads: setting('cycle', count(usableCores(), 1, 1024), 'Threads that search.', {
    defaultText: 'one a core, within any CPU quota',
  }),
  memoryBudget: setting(
    'cycle',
    mebibytes(Math.floor(machineMebibytes * 0.75), 1),
    'The memory that one search may use. A group that needs more fails its cycle, and keeps its lists.',
    { defaultText: "3/4 of the machine's" },
  ),
  snapshotCache: setting(
    'cycle',
    mebibytes(1024, 0),
    'Memory for the nodes of recent groups, so that their next cycles fetch only what changed.',
  ),
  chunkSize: setting(
    'cycle',
    count(0, 0, 5_000_000),
    'Lists in a chunk; 0 lets the search choose. Smaller chunks lose less to a crash, and cost more to run.',
  ),
  fetchBatchSize: setting('cycle', count(10_000, 1, 1_000_000), 'Nodes or lists fetched by one query.'),
  saveBatchSize: setting('cycle', count(5000, 1, 1_000_000), 'Finished lists are saved once this many wait.'),
  flushInterval: setting('cycle', seconds(2, 0.001), 'Finished lists are saved at least this often.'),
  queueCapacity: setting(
    'cycle',
    count(50_000, 1, 10_000_000),
    'Finished lists that may wait in memory to be saved. More wait in the checkpoints; without those, the search waits.',
  ),
  retries: setting('cycle', count(3, 0, 100), 'Further tries of a fetch, chunk or write after a transient fault.'),
  backoff: setting('cycle', seconds(1, 0.001), 'The wait before the first retry. It doubles with each one.'),
  chunkTimeout: setting('cycle', seconds(300, 0.001), 'A chunk that takes longer is stopped, and tried again.'),
  stallTimeout: setting('cycle', seconds(900, 0.001), 'A cycle that makes no progress for this long fails.'),
  leaseTimeout: setting(
    'cycle',
    seconds(20, 0.1),
    'A cycle whose process is connected, but silent for this long, may be taken over by another.',
  ),
  retention: setting(
    'cycle',
    numeric('DAYS', 30, 0, 36_500, false),
    'How long cycles and participation history are kept.',
  ),

  host: setting('service', text('ADDRESS', '127.0.0.1'), 'The address to listen on.'),
  port: setting('service', count(7450, 0, 65_535), 'The port to listen on; 0 takes a free one.'),
  interval: setting('service', seconds(600, 1), 'The delay between checks for groups with changes.'),
  concurrentDomains: setting(
    'service',
    count(2, 1, 1000),
    'Domains whose cycles may run at once, across all processes.',
  ),
  concurrentCycles: setting('service', count(2, 1, 1000), 'Cycles of one domain that may run at once.'),
  shareAbove: setting(
    'service',
    seconds(5, 0),
    'A full cycle whose search would take longer on one thread is shared with the other workers.',
  ),
  breakerFailures: setting(
    'service',
    count(3, 1, 1000),
    "Failed cycles in a row after which a group's circuit breaker opens.",
  ),
  breakerPause: setting(
    'service',
    seconds(1800, 0.001),
    'How long the breaker stays open before the group is tried again.',
  ),
  shutdownTimeout: setting('service', seconds(25, 0.1), 'How long a stopping process may take to save its work.'),
  rateLimit: setting('service', count(300_000, 0, 1e9), 'Requests a minute for each key or address; 0 for no limit.'),
  adminToken: setting(
    'service',
    text('TOKEN', undefined, /^[!-~]+$/, 'ASCII text with no spaces'),
    'The bearer token that opens every domain, and /metrics.',
    { secret: true, defaultText: 'made, and kept in the data directory' },
  ),
  metricsToken: setting('service', text('TOKEN', undefined), 'A bearer token that opens /metrics alone.', {
    secret: true,
  }),
  clientTimeout: setting(
    'service',
    seconds(60, 0.1),
    'A client that stops sending or reading for this long is cut off.',
  ),
  labelledGroups: setting('service', count(100, 0, 100_000), 'Groups that get their own labels in metrics.'),
  logLevel: setting(
    'service',
    choice('LEVEL', ['debug', 'info', 'warn', 'error', 'silent'], 'info'),
    'The least level that is logged.',
  ),
};

export type SettingName = keyof typeof SETTINGS;

/** Durations are in seconds, memory in MiB and retention in days. */
export type Settings = { readonly [Name in SettingName]: (typeof SETTINGS)[Name]['default'] };

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

/** `databaseUrl` is `--database-url`. */
export function flagOf(name: SettingName): string {
  return `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}

/** `databaseUrl` is `MATCHLOOM_DATABASE_URL`. */
export function variableOf(name: SettingName): string {
  return `MATCHLOOM_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

type Variables = Readonly<Record<string, string | undefined>>;

/** What is given, as a value or as a flag's text, wins over the variables, which win over the defaults. */
export function resolveSettings(
  given: { readonly [Name in SettingName]?: unknown } = {},
  variables: Variables = process.env,
): Settings {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(SETTINGS, name));
  if (unknown !== undefined) {
    throw new InputError({
      code: 'bad-argument',
      problem: `There is no setting ${JSON.stringify(unknown)}.`,
      fix: `The settings are: ${SETTING_NAMES.join(', ')}.`,
    });
  }
  const entries = SETTING_NAMES.map((name) => {
    if (given[name] !== undefined) return [name, readSetting(name, given[name], `${name} (${flagOf(name)})`)];
    const variable = variableGiven(name, variables);
    return [name, variable === undefined ? SETTINGS[name].default : readSetting(name, variable, variableOf(name))];
  });
  return Object.fromEntries(entries) as Settings;
}

/** The text of a setting's variable, unless it is empty or not the user's. */
export function variableGiven(name: SettingName, variables: Variables = process.env): string | undefined {
  const text = variables[variableOf(name)];
  // Where a Service is named matchloom, Kubernetes sets MATCHLOOM_PORT=tcp://10.0.0.1:7450 in every pod.
  return !text || (name === 'port' && /^(tcp|udp|sctp):\/\//.test(text)) ? undefined : text;
}

function readSetting(name: SettingName, given: unknown, source: string): unknown {
  const { read, secret, expected }: Setting = SETTINGS[name];
  const value = read(given);
  if (value !== undefined) return value;
  throw new InputError({
    code: 'bad-argument',
    problem: `The setting ${source} cannot be ${secret ? 'what was given' : JSON.stringify(given)}.`,
    fix: `It must be ${expected}.`,
  });
}
