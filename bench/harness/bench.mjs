import { createHash } from 'node:crypto';
import { closeSync, createReadStream, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND, measure, medianPair, projectFile, run } from './measure.mjs';
import { timePeers } from './peers.mjs';

/** The kinds that a folder given with --workloads must generate. */
const STANDARD_KINDS = ['profiles', 'candidates', 'jobs', 'clones'];
/** Above the largest K, so that lists are full at any scale. */
const FEWEST_ROWS = 1200;

export const count = (number) => number.toLocaleString('en');

async function digestOf(path) {
  const hash = createHash('sha256');
  for await (const bytes of createReadStream(path)) hash.update(bytes);
  return hash.digest('hex');
}

/** What scenarios work with. Inputs and baselines are made once a run, so that every ratio is of one sitting. */
export class Bench {
  #options;
  #made = new Map();
  #files = 0;

  /** `python` is absent where the peers are, and `workloads` where the project's own are used. */
  constructor(options) {
    this.#options = options;
    this.sets = options.sets;
    mkdirSync(options.work, { recursive: true });
    this.scratch = mkdtempSync(join(options.work, 'scratch-'));
  }

  /** A count of rows at full size, scaled by --scale. */
  rows(full) {
    return Math.max(FEWEST_ROWS, Math.round(full * this.#options.scale));
  }

  /** A new path, deleted when the run ends. */
  path(name) {
    return join(this.scratch, `${++this.#files}-${name}`);
  }

  table(kind, rows, seed = 1) {
    return this.#once(['table', kind, rows, seed], async () => {
      const path = this.path(`${kind}.csv`);
      const stdout = openSync(path, 'w');
      const generator = this.#workload('generate.mjs', STANDARD_KINDS.includes(kind));
      await run(process.execPath, [generator, kind, rows, '--seed', seed], { stdout }).finally(() => closeSync(stdout));
      return path;
    });
  }

  /** The path of a model: `profiles`, `jobs`, or one given as an object. */
  model(model) {
    if (typeof model === 'string') return this.#workload(`${model}.model.json`, true);
    const path = this.path('model.json');
    writeFileSync(path, JSON.stringify(model));
    return path;
  }

  /**
   * Measures `match`, writing to a file. `inspect` may read that file before it is deleted, and gives `found`.
   * With --baseline, `earlier` says how it compares with that build.
   */
  async match(files, model, { search = 'exact', threads, inspect } = {}) {
    const args = [
      ...files,
      '--model',
      this.model(model),
      '--search',
      search,
      ...(threads ? ['--threads', threads] : []),
    ];
    const ours = await this.#matchBy(COMMAND, args, inspect);
    if (!this.#options.baseline || threads) return ours;
    const key = ['earlier', ...files, JSON.stringify(model), search];
    return { ...ours, earlier: await this.#once(key, () => this.#besideBaseline(args)) };
  }

  /** The baseline of most ratios: exact search of `profiles`, on all cores. */
  matchProfiles(rows) {
    return this.#once(['match', rows], async () => this.match([await this.table('profiles', rows)], 'profiles'));
  }

  /** Times `flat`, `hnsw`, `duckdb` or `minhash` on `profiles`. Empty without the peers. */
  profilesPeer(peer, rows) {
    const { workloads } = this.#options;
    const script = workloads ? join(workloads, 'peers.py') : projectFile('bench/peers/profiles.py');
    return this.#once(['peer', peer, rows], async () =>
      this.#timePeers(script, [await this.table('profiles', rows), 100, peer]),
    );
  }

  /** Times a script of bench/peers. Undefined without the peers. */
  async peer(name, ...args) {
    return (await this.#timePeers(projectFile(`bench/peers/${name}.py`), args))[0];
  }

  close() {
    rmSync(this.scratch, { recursive: true, force: true });
  }

  async #matchBy(command, args, inspect) {
    const lists = this.path('lists.csv');
    try {
      return { ...(await measure(command, ['match', ...args, '-o', lists])), found: await inspect?.(lists) };
    } finally {
      rmSync(lists, { force: true });
    }
  }

  /** The median of three alternating pairs. Undefined where the earlier build fails, as on a model that is new to it. */
  async #besideBaseline(args) {
    const runOf = (command) => () => this.#matchBy(command, args, digestOf);
    try {
      const [ours, theirs] = await medianPair('cpu', runOf(COMMAND), runOf(join(this.#options.baseline, COMMAND)), 3);
      return { ours: ours.cpu, theirs: theirs.cpu, isSame: ours.found === theirs.found };
    } catch (error) {
      console.error(`Not compared with the baseline: ${error.message}`);
      return undefined;
    }
  }

  async #timePeers(script, args) {
    return this.#options.python ? timePeers(this.#options.python, script, args) : [];
  }

  #workload(file, mayBeOutside) {
    return join((mayBeOutside && this.#options.workloads) || projectFile('bench/workloads'), file);
  }

  #once(parts, make) {
    const key = parts.join(' ');
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key);
  }
}
