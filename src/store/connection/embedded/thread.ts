// PGlite computes on the thread that calls it, so it gets one of its own.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite, type Extension } from '@electric-sql/pglite';
import { makePrivateDirectory, restrictToOwner } from '../../../core/private-files.js';
import type { Result } from '../database.js';
import { DURABLE_START, durableFiles, syncTree, syncWithParents } from './durable-files.js';

export type Request =
  | { call: 'open' | 'close' }
  | { call: 'query'; sql: string; parameters?: readonly unknown[] }
  | { call: 'copyIn'; target: string; data: Uint8Array }
  | { call: 'copyOut'; select: string };

export type Reply =
  | { value: unknown }
  | { error: { message: string; [detail: string]: unknown } }
  | { panic: string }
  | { notification: { channel: string; payload: string } };

/** Emscripten's errors have no message, and numbers of their own. */
const NO_SPACE = 51;

const directory = workerData as string;
const reply = (message: Reply): void => parentPort?.postMessage(message);
let database: PGlite;

function die(reason: string): never {
  reply({ panic: reason });
  process.exit(1);
}

/** When Postgres gives up, as when its log meets a full disk, PGlite swallows that and spins for ever. This ends the thread. */
const endOnPanic: Extension = {
  name: 'end on panic',
  setup(_, options: object) {
    let panic = 'it was aborted';
    const printErr = (line: string): void => void (panic = /\bPANIC: +(.*)/.exec(line)?.[1] ?? panic);
    const onAbort = (): void => die(panic);
    return Promise.resolve({ emscriptenOpts: { ...options, printErr, onAbort } });
  },
};

async function open(): Promise<void> {
  if (!existsSync(directory)) await create();
  restrictToOwner(directory);
  database = await PGlite.create(directory, { extensions: { endOnPanic, durableFiles }, startParams: DURABLE_START });
  // The job engine's SQL names its tables without their schema.
  await database.exec('set search_path = public, matchloom');
  database.onNotification((channel, payload) => reply({ notification: { channel, payload } }));
}

/** Made aside, synced and moved into place, so that neither a kill nor a power cut leaves a half-made database. */
async function create(): Promise<void> {
  const draft = `${directory}.new`;
  rmSync(draft, { recursive: true, force: true });
  makePrivateDirectory(draft);
  await (await PGlite.create(draft, { extensions: { endOnPanic, durableFiles } })).close();
  syncTree(draft);
  renameSync(draft, directory);
  syncWithParents(dirname(directory));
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
      const text =
        typeof message === 'string'
          ? message
          : error.errno === NO_SPACE
            ? 'No space left on device'
            : JSON.stringify(error);
      // Either leaves Postgres in no state to go on.
      if (request.call !== 'open' && (severity === 'FATAL' || error.name === 'RuntimeError')) die(text);
      reply({ error: severity ? { message: text, severity, code, detail, constraint } : { message: text } });
    },
  );
});
