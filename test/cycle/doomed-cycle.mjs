// Runs one cycle of the built product, and sends itself SIGKILL just after its n-th call to the database has begun.
//   doomed-cycle.mjs SETTINGS GROUP N
import { openCycleParts } from '#dist/cycle/parts.js';
import { runCycle } from '#dist/cycle/run-cycle.js';
import { resolveSettings } from '#dist/core/settings.js';
import { openDatabase } from '#dist/store/open-database.js';

const [given, groupId, n] = process.argv.slice(2);
const settings = resolveSettings(JSON.parse(given), {});
const database = await openDatabase(settings);

let calls = 0;
const connect = database.driver.connect.bind(database.driver);
database.driver.connect = async () =>
  new Proxy(await connect(), {
    get(connection, name) {
      if (name !== 'then' && name !== 'release' && ++calls === Number(n)) {
        setImmediate(() => process.kill(process.pid, 'SIGKILL'));
      }
      return connection[name];
    },
  });

await runCycle(groupId, openCycleParts(database, settings), { full: true });
await database.close();
