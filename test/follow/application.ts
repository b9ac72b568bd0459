import pg from 'pg';
import { beforeAll, expect, onTestFinished } from 'vitest';
import type { Model } from '../../src/model/model.js';
import { storeForSuite, TestGroup, type TestStore } from '../cycle/test-group.js';
import type { TestDatabases } from '../support/databases.js';

export const MODEL: Model = {
  topK: 3,
  fields: [
    { column: 'city', compare: 'category' },
    { column: 'age', compare: 'number', scale: 20, weight: 2 },
  ],
};

export const USERS = `
  create table users (id integer primary key deferrable, city text, age integer);
  insert into users select n, (array['Oslo', 'Lima'])[1 + n % 2], 20 + n from generate_series(1, 8) n;`;

/** A suite's database, with a role `app` that has no right to matchloom's schema. Neither role is a superuser. */
export function applicationsIn(databases: TestDatabases) {
  const store = storeForSuite(databases);
  let count = 0;
  beforeAll(async () => {
    const database = new URL(store.place.databaseUrl!).pathname.slice(1);
    await databases.server().asSuperuser(`create role app login; grant create on database ${database} to app`);
  });
  return {
    store,
    /** Its tables are in a schema of their own, and matchloom's role may read them and give them triggers. */
    async create(tables: string, model = MODEL) {
      const application = new Application(store, `app${++count}`, await TestGroup.create(store, model));
      await application.start(tables);
      return application;
    },
  };
}

export class Application {
  client!: pg.Client;

  constructor(
    readonly store: TestStore,
    readonly schema: string,
    readonly group: TestGroup,
  ) {}

  async start(tables: string) {
    this.client = await this.connect();
    await this.sql(`create schema ${this.schema}; grant usage on schema ${this.schema} to matchloom;
      alter default privileges in schema ${this.schema} grant select, trigger on tables to matchloom; ${tables}`);
  }

  async connect() {
    const url = new URL(this.store.place.databaseUrl!);
    url.username = 'app';
    const client = new pg.Client({ connectionString: url.href, options: `-c search_path=${this.schema}` });
    await client.connect();
    onTestFinished(() => client.end());
    return client;
  }

  async sql(text: string) {
    return [await this.client.query(text)].flat().at(-1)!.rows;
  }

  /** A watch is written `table:column`. */
  follow(relation: string, { watch, ...options }: Record<string, any> = { id: 'id' }) {
    const watches = watch?.map((text: string) => {
      const [table, columns] = text.split(':');
      return { table: `${this.schema}.${table}`, columns: columns?.split(',') };
    });
    return this.group.library().follow(`${this.schema}.${relation}`, { ...options, watch: watches });
  }

  async ids(side = 'left') {
    const select = 'select reference_id from matchloom.nodes where (group_id, side) = ($1, $2) order by 1';
    return (await this.group.sql(select, side)).map((row) => row.reference_id).join(' ');
  }

  async pairs() {
    const select = `select concat_ws(' ', reference_id, matched_reference_id, hidden_from) as pair from matchloom.exclusions
      where group_id = $1 order by 1`;
    return (await this.group.sql(select)).map(({ pair }) => pair);
  }

  async problems() {
    return (await this.group.library().status()).follows.flatMap(({ problems }) => problems);
  }

  async problemCodes() {
    return (await this.problems()).map(({ code }) => code);
  }

  async expectNodesEqual(relation: string, id = 'id') {
    const rows = await this.sql(
      `select "${id}"::text collate "C" as id, to_jsonb(r.*) - ${pg.escapeLiteral(id)} as metadata from ${relation} r order by 1`,
    );
    const select = 'select reference_id as id, metadata from matchloom.nodes where group_id = $1 order by 1';
    expect(await this.group.sql(select)).toEqual(rows);
  }

  /** After a cycle, the group equals the relation, and nothing waits. */
  async expectFollowed(relation: string, id = 'id') {
    await this.group.cycle();
    await this.expectNodesEqual(relation, id);
    expect(await this.group.library().status()).toMatchObject({ pendingChanges: 0, fresh: true });
  }

  /** The triggers and functions that belong to follows of this schema's tables. */
  async installed() {
    const select = `select tgname from pg_trigger join pg_class c on c.oid = tgrelid
      where relnamespace = '${this.schema}'::regnamespace and not tgisinternal order by 1`;
    return (await this.sql(select)).map(({ tgname }) => tgname);
  }
}
