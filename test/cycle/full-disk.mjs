// Runs with a small file system of its own on the directory given. Fills it during a cycle, and prints what it saw.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from '#dist/index.js';
import { openDatabase } from '#dist/store/open-database.js';

const [template, data] = process.argv.slice(2);
const filler = join(data, 'filler');
cpSync(template, data, { recursive: true });
const settings = { data, threads: 1, chunkSize: 50, backoff: 0.001 };
const rows = (step) => Array.from({ length: 600 }, (_, n) => ({ id: `n${n}`, age: (n * step) % 97 }));

async function exported(group) {
  const lists = [];
  for await (const list of group.export()) lists.push(list);
  return JSON.stringify(lists);
}

function fillDisk({ stage }) {
  try {
    if (stage === 'index') writeFileSync(filler, Buffer.alloc(2 ** 27), { flag: 'wx' });
  } catch (error) {
    if (error.code !== 'ENOSPC' && error.code !== 'EEXIST') throw error;
  }
}

let loom = await open(settings);
await loom.group('g').import({ left: rows(1), model: { fields: [{ column: 'age', compare: 'number', scale: 50 }] } });
await loom.group('g').cycle();
const before = await exported(loom.group('g'));
await loom.group('g').import({ left: rows(7) });

const notes = [];
const cycle = loom.group('g').cycle({ onProgress: fillDisk, onNote: ({ message }) => notes.push(message) });
const failure = await cycle.catch(({ problem, fix }) => ({ problem, fix }));
await loom.close();
rmSync(filler);

// Postgres cannot go on at all once its write-ahead log finds no room.
const database = await openDatabase({ data });
fillDisk({ stage: 'index' });
let panic;
for (let files = 0; files < 5 && !panic; files++) {
  await database
    .query('update matchloom.groups set name = name; select pg_switch_wal()')
    .catch(({ message }) => (panic = message));
}
await database.close();
rmSync(filler);

loom = await open(settings);
const keptLists = (await exported(loom.group('g'))) === before;
const { listsWritten } = await loom.group('g').cycle();
const { ok } = await loom.group('g').verify({ sample: 600 });
await loom.close();
console.log(JSON.stringify({ failure, panic, notes, keptLists, listsWritten, ok }));
