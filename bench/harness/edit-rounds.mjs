// One long-lived process that edits the group `profiles` and runs a cycle, round after round.
// It prints the sizes of its memory and of the stored data after each.
//   edit-rounds.mjs SETTINGS_JSON EDITS_CSV ROUNDS
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { open } from '../../dist/index.js';

const settings = JSON.parse(process.argv[2]);
const [header, ...edits] = readFileSync(process.argv[3], 'utf8').trimEnd().split('\n');
const rounds = Number(process.argv[4]);

/** The write-ahead log is left out: its size follows the server's settings, not the data. */
function bytesOnDisk() {
  if (!existsSync(settings.data)) return 0;
  return readdirSync(settings.data, { recursive: true })
    .filter((name) => !name.includes('pg_wal'))
    .reduce((sum, name) => sum + (statSync(join(settings.data, name), { throwIfNoEntry: false })?.size ?? 0), 0);
}

const server = settings.databaseUrl && new pg.Pool({ connectionString: settings.databaseUrl });
async function bytesOnServer() {
  return server
    ? Number((await server.query('select pg_database_size(current_database()) as bytes')).rows[0].bytes)
    : 0;
}

const matchloom = await open(settings);
const group = matchloom.group('profiles');
const editsARound = edits.length / rounds;
const sizes = [];
for (let round = 0; round < rounds; round++) {
  const lines = [header, ...edits.slice(round * editsARound, (round + 1) * editsARound)];
  await group.import({ left: { name: 'edits.csv', bytes: Buffer.from(lines.join('\n')) } });
  await group.cycle();
  sizes.push({ memory: process.memoryUsage.rss(), disk: bytesOnDisk() + (await bytesOnServer()) });
}
await matchloom.close();
await server?.end();
console.log(JSON.stringify(sizes));
