import type pg from 'pg';

/** What a connection is for. */
export interface Purpose {
  readonly applicationName: string;
  readonly lockSeconds: number;
  readonly statementSeconds: number;
  readonly searchPath?: string;
  /** Refuses a standby, where others may still read. */
  readonly needsPrimary?: boolean;
}

export interface Backend {
  readonly pid: number;
  readonly isReadOnly: boolean;
}

/** How soon the server stops a statement whose connection has been closed. */
export const CANCEL_MS = 250;

/** What matchloom's SQL and pg's parsers count on, whatever the role or the database has set. */
const FIXED = {
  DateStyle: 'ISO',
  bytea_output: 'hex',
  extra_float_digits: '3',
  standard_conforming_strings: 'on',
  default_transaction_isolation: 'read committed',
  // Connections that hold a lock, or listen, are idle for long.
  idle_session_timeout: '0',
  // Compiling a plan takes longer than any of our statements gains by it.
  jit: 'off',
};

export async function setUpSession(client: pg.Client, purpose: Purpose): Promise<Backend> {
  const [lockMs, statementMs] = [purpose.lockSeconds, purpose.statementSeconds].map((time) => Math.ceil(time * 1000));
  const fixed = { ...FIXED, idle_in_transaction_session_timeout: statementMs, search_path: purpose.searchPath };
  // Where the role has a shorter timeout, that is its administrator's rule, and holds.
  const atMost = { lock_timeout: lockMs, statement_timeout: statementMs };
  const { rows } = await client.query<Backend>(
    `select pg_backend_pid() as pid, current_setting('transaction_read_only')::boolean as "isReadOnly",
       count(set_config(name, coalesce(fixed.value, least(nullif(setting, '0')::bigint, most.value::bigint)::text), false))
     from pg_catalog.pg_settings
       left join json_each_text($1) fixed on fixed.key = name
       left join json_each_text($2) most on most.key = name
     where fixed.key is not null or most.key is not null`,
    [JSON.stringify(fixed), JSON.stringify(atMost)],
  );
  // A server on Windows refuses this. There, a cancelled statement runs on to its end or its timeout.
  await client.query(`set client_connection_check_interval = ${CANCEL_MS}`).catch(() => {});
  return rows[0];
}
