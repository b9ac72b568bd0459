import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MISBEHAVIOURS } from '../../bench/harness/misbehaviours.mjs';
import { MODEL, people, Tenant } from '../../bench/harness/tenant.mjs';
import { open } from '../../src/index.js';
import { describeOnPostgres, type Place } from '../support/databases.js';
import { type ServeProcess, startServe } from './serve-process.js';

const PROBE = fileURLToPath(new URL('loop-probe.cjs', import.meta.url));
const BUDGET_MIB = 512;
/** Node, the code and idle threads, which the budget does not count. */
const BASE_MIB = 400;
const LEAST_READS = 20;

describeOnPostgres('while one tenant misbehaves', (databases) => {
  let place: Place;
  let serve: ServeProcess;
  let noisy: Tenant, neighbour: Tenant;

  beforeAll(async () => {
    place = await databases.create();
    const loom = await open(place);
    const keys = [await loom.keys.create('noisy'), await loom.keys.create('neighbour')];
    await loom.close();
    serve = await startServe(place, `--memory-budget ${BUDGET_MIB} --threads 1`, ['--require', PROBE]);
    [noisy, neighbour] = keys.map(({ domain, secret }) => new Tenant({ url: serve.url, domain, key: secret }));
    await neighbour.makeGroup('people', MODEL, people(20));
    await neighbour.cycle('people');
  });
  afterAll(() => serve?.stop());

  function probe() {
    const report = serve.logged('probe');
    serve.child.kill('SIGUSR2');
    return report;
  }

  test.for(MISBEHAVIOURS)(
    'by $name, another is served, with no long turn and within the budget',
    async ({ gets, prepare }) => {
      const act = await prepare(noisy, { databaseUrl: place.databaseUrl, scale: 0.2 });
      await probe();
      const letGo = new AbortController();
      let isActing = true;
      const acting = act(letGo.signal).finally(() => (isActing = false));
      for (let reads = 0; isActing; reads++) {
        expect((await neighbour.send('GET', 'people/nodes/n1/matches')).status).toBe(200);
        expect((await fetch(`${serve.url}/readyz`)).status).toBe(200);
        if (reads === LEAST_READS) {
          expect((await neighbour.send('PUT', 'people/nodes/n2', { metadata: { age: 40 } })).status).toBe(200);
          letGo.abort();
        }
        await sleep(50);
      }

      const answers = await acting;
      expect(answers.length).toBeGreaterThan(0);
      expect(answers.filter(({ status }) => !gets.includes(status))).toEqual([]);
      const { longestMs, peakMib } = await probe();
      expect.soft(longestMs).toBeLessThan(100);
      expect(peakMib).toBeLessThan(BASE_MIB + BUDGET_MIB);
    },
  );
});
