// PGlite computes on the thread that calls it, so it gets one of its own.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import type { Result } from './database.js';

export type Request =
  | { call: 'open' | 'close' }
  | { call: 'query'; sql: string; parameters?: readonly unknown[] }
  | { call: 'copyIn'; target: string; data: Uint8Array }
  | { call: 'copyOut'; select: string };

export type Reply =
  | { value: unknown }
  | { error: { message: string; [detail: string]: unknown } }
  | { notification: { channel: string; payload: string } };

const directory = workerData as string;
const reply = (message: Reply): void => parentPort?.postMessage(message);
let database: PGlite;

async function open(): Promise<void> {
  if (!existsSync(directory)) {
    // Made aside and moved into place, so that a kill leaves no half-made database.
    const draft = `${directory}.new`;
    rmSync(draft, { recursive: true, force: true });
    await (await PGlite.create(draft)).close();
    renameSync(draft, directory);
  }
  database = await PGlite.create(directory);
  database.onNotification((channel, payload) => reply({ notification: { channel, payload } }));
}

async function query(sql: string, parameters?: readonly unknown[]): Promise<Result<unknown>> {
  const result = parameters?.length ? await database.query(sql, [...parameters]) : (await database.exec(sql)).at(-1);
  const rows = result?.rows ?? [];
  return { rows, rowCount: rows.length || (result?.affectedRows ?? 0) };
}

async function answer(request: Request): Promise<unknown> {
  switch (request.call) {
    case 'open':
      return open();
    case 'close':
      return database.close();
    case 'query':
      return query(request.sql, request.parameters);
    case 'copyIn': {
      const blob = new Blob([request.data]);
      await database.query(`copy ${request.target} from '/dev/blob' (format binary)`, [], { blob });
      return undefined;
    }
    case 'copyOut': {
      const { blob } = await database.query(`copy (${request.select}) to '/dev/blob' (format binary)`);
      return blob?.arrayBuffer();
    }
  }
}

parentPort?.on('message', (request: Request) => {
  answer(request).then(
    (value) => reply({ value }),
    (error: Record<string, unknown>) => {
      const { message, severity, code, detail, constraint } = error;
      const text = typeof message === 'string' ? message : JSON.stringify(error);
      reply({ error: severity ? { message: text, severity, code, detail, constraint } : { message: text } });
    },
  );
});
