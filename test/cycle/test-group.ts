import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll } from 'vitest';
import { openCycleParts, type CycleParts } from '../../src/cycle/parts.js';
import { runCycle, type CycleOptions } from '../../src/cycle/run-cycle.js';
import { joinCycle } from '../../src/cycle/sharing/join-cycle.js';
import type { ShareChunks } from '../../src/cycle/sharing/offer-chunks.js';
import { FitCache } from '../../src/library/stored/fit-cache.js';
import { storedGroup } from '../../src/library/stored/group.js';
import type { Model } from '../../src/model/model.js';
import { resolveSettings, type Settings } from '../../src/core/settings.js';
import type { Database } from '../../src/store/connection/database.js';
import { PartnerIds } from '../../src/store/partner-ids.js';
import { openDatabase } from '../../src/store/open-database.js';
import { ListEncoder } from '../../src/files/write/list-encoder.js';
import type { Side } from '../../src/core/node-table.js';
import { bruteForce } from '../support/brute-force.js';
import type { Place, TestDatabases } from '../support/databases.js';

export type Row = { id: string } & Record<string, unknown>;
export type Lists = Record<Side, unknown[]>;

export interface TestStore {
  place: Place;
  database: Database;
}

/** One database for the suite that calls this. Its tests keep apart by group. */
export function storeForSuite(databases: TestDatabases): TestStore {
  const store = {} as TestStore;
  beforeAll(async () => {
    store.place = await databases.create();
    store.database = await openDatabase(resolveSettings(store.place, {}));
  });
  afterAll(() => store.database?.close());
  return store;
}

/** A stored group, written and read by plain SQL as an application would. */
export class TestGroup {
  static async create(store: TestStore, model: Model, rows: Row[] = [], name: string = randomUUID()) {
    const made = await store.database.query<{ id: string }>(
      `with d as (insert into matchloom.domains (name) values ('default') on conflict (name) do update set active = true returning id)
       insert into matchloom.groups (domain_id, name, model) select id, $1, $2::text::json from d returning id`,
      [name, JSON.stringify(model)],
    );
    const group = new TestGroup(store, made.rows[0].id, name, model);
    await group.put(rows);
    return group;
  }

  private constructor(
    readonly store: TestStore,
    readonly id: string,
    readonly name: string,
    public model: Model,
  ) {}

  /** `$1` is the group's id. */
  async sql<Result = Record<string, any>>(text: string, ...parameters: unknown[]) {
    return (await this.store.database.query<Result>(text, [this.id, ...parameters])).rows;
  }

  put(rows: Row[], side: Side = 'left') {
    return this.sql(
      `insert into matchloom.nodes (group_id, side, reference_id, metadata)
       select $1, $2, row ->> 'id', row - 'id' from jsonb_array_elements($3::text::jsonb) row
       on conflict (group_id, side, reference_id) do update set metadata = excluded.metadata`,
      side,
      JSON.stringify(rows),
    );
  }

  remove(id: string, side: Side = 'left') {
    return this.sql('delete from matchloom.nodes where (group_id, side, reference_id) = ($1, $2, $3)', side, id);
  }

  exclude(left: string, right: string, hiddenFrom = 'both', expiresAt: string | null = null) {
    return this.sql(
      `insert into matchloom.exclusions values ($1, $2, $3, $4, '', $5)
       on conflict on constraint exclusions_pkey do update set expires_at = excluded.expires_at`,
      left,
      right,
      hiddenFrom,
      expiresAt,
    );
  }

  allow(left: string, right: string) {
    return this.sql(
      'delete from matchloom.exclusions where (group_id, reference_id, matched_reference_id) = ($1, $2, $3)',
      left,
      right,
    );
  }

  setModel(model: Model) {
    this.model = model;
    return this.sql('update matchloom.groups set model = $2::text::json where id = $1', JSON.stringify(model));
  }

  /** The parts of a process that has just started. */
  parts(settings: Partial<Settings> = {}, replaced: Partial<CycleParts> = {}): CycleParts {
    const all = resolveSettings({ ...this.store.place, threads: 2, backoff: 0.001, ...settings }, {});
    return { ...openCycleParts(this.store.database, all), ...replaced };
  }

  cycle(options: CycleOptions = {}, parts = this.parts()) {
    return runCycle(this.id, parts, options);
  }

  /** Has a new process join a full cycle, and stage every other chunk. */
  sharedWithWorker(beforeJoining?: () => unknown): ShareChunks {
    return async (shared) => {
      await beforeJoining?.();
      const worker = await joinCycle(await shared.ticket(), this.parts({ threads: 1 }));
      for (const chunk of shared.chunks.filter((_, at) => at % 2 === 0)) await worker.stage(chunk);
      await worker.leave();
    };
  }

  /** The same group, as the library gives it. */
  library(parts = this.parts()) {
    const name = { domain: 'default', name: this.name };
    return storedGroup({
      settings: parts.settings,
      database: parts.database,
      parts,
      fits: new FitCache(),
      partnerIds: new PartnerIds(),
      name,
    });
  }

  /** The bytes that `matchloom export` writes, for each side in turn. */
  async exported() {
    let text = '';
    for (const side of this.model.matchType === 'bipartite' ? (['left', 'right'] as const) : (['left'] as const)) {
      const lists = await this.library().openLists({ side });
      const encoder = new ListEncoder({ format: 'csv', ownerIds: lists.ownerIds, partnerIds: lists.partnerIds });
      for await (const chunk of lists.chunks) {
        for (const piece of encoder.encode(chunk)) text += Buffer.from(piece).toString('latin1');
      }
      await lists.close();
    }
    return text;
  }

  /** A new group with the same model, nodes and exclusions, after its first cycle. */
  async rebuilt() {
    const copy = await TestGroup.create(this.store, this.model);
    await copy.sql(
      `with pairs as (
         insert into matchloom.exclusions
         select $1, reference_id, matched_reference_id, hidden_from, reason, expires_at
         from matchloom.exclusions where group_id = $2
       )
       insert into matchloom.nodes select $1, side, reference_id, metadata from matchloom.nodes where group_id = $2`,
      this.id,
    );
    await copy.cycle();
    return copy;
  }

  cycles() {
    return this.sql('select * from matchloom.cycles where group_id = $1 order by started_at');
  }

  async lists(): Promise<Lists> {
    const rows = await this.sql(
      'select side, reference_id, matched_reference_id, compatibility_score, rank from matchloom.potential_matches where group_id = $1',
    );
    const of = (side: Side) =>
      inOrder(
        rows
          .filter((row) => row.side === side)
          .map((row) => [row.reference_id, row.matched_reference_id, row.compatibility_score, row.rank]),
      );
    return { left: of('left'), right: of('right') };
  }

  /** The lists that the live nodes should have, by an oracle that shares no code with the product. */
  async bruteForce(extend: (row: Row) => object = (row) => row): Promise<Lists> {
    const nodes = await this.sql('select side, reference_id, metadata from matchloom.nodes where group_id = $1');
    const pairs = await this.sql(
      `select * from matchloom.exclusions where group_id = $1 and coalesce(expires_at, 'infinity') > now()`,
    );
    const rowsOf = (side: Side) =>
      nodes.filter((node) => node.side === side).map((node) => extend({ ...node.metadata, id: node.reference_id }));
    const isBipartite = this.model.matchType === 'bipartite';
    const input = {
      left: rowsOf('left'),
      right: isBipartite ? rowsOf('right') : undefined,
      model: this.model,
      exclusions: pairs.map((pair) => [pair.reference_id, pair.matched_reference_id, pair.hidden_from]),
    };
    return { left: inOrder(bruteForce(input)), right: isBipartite ? inOrder(bruteForce(input, 'right')) : [] };
  }
}

function inOrder(matches: any[][]) {
  return matches.toSorted((a, b) => (a[0] === b[0] ? a[3] - b[3] : a[0] < b[0] ? -1 : 1));
}
