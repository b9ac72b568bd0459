// Runs one cycle of the built product, and sends itself SIGKILL as its n-th call to the database since a step began.
//   doomed-cycle.mjs SETTINGS GROUP STEP N
import { openCycleParts } from '#dist/cycle/parts.js';
import { runCycle } from '#dist/cycle/run-cycle.js';
import { resolveSettings } from '#dist/core/settings.js';
import { openDatabase } from '#dist/store/open-database.js';

const [given, groupId, fatalStep, n] = process.argv.slice(2);
const settings = resolveSettings(JSON.parse(given), {});
const database = await openDatabase(settings);

let calls = -Infinity;
const onStep = (step) => step === fatalStep && (calls = Math.max(calls, 0));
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

await runCycle(groupId, { ...openCycleParts(database, settings), onStep }, { full: true });
await database.close();
