import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const SHIPPED =
  /^(package\.json|[A-Z]+\.md|LICENSE|(deploy|docs|examples)\/.+|dist\/.+\.(js|d\.ts|wasm)|dist\/console\/.+)$/;
const INPUT = ['mentees.csv', 'mentors.csv', '--model', 'model.json'];

/** A user's project that has matchloom installed. The checks build on each other, in the order below. */
export class Installation {
  constructor(root, folder, env) {
    Object.assign(this, { root, folder, env });
    this.program = join(folder, 'node_modules/.bin/matchloom');
    cpSync(join(root, 'examples/mentoring'), folder, { recursive: true });
    cpSync(join(root, 'test/package/consumer.ts'), join(folder, 'consumer.ts'));
  }

  run(program, ...args) {
    try {
      return execFileSync(program, args, { cwd: this.folder, env: this.env, encoding: 'utf8', stdio: 'pipe' });
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`);
    }
  }

  holdsOnlyWhatItNeeds() {
    const home = join(this.folder, 'node_modules/matchloom');
    const files = readdirSync(home, { recursive: true }).filter(
      (name) => !name.startsWith('node_modules') && statSync(join(home, name)).isFile(),
    );
    const strays = files.filter((name) => !SHIPPED.test(name) || name.includes('.test.'));
    assert.deepEqual(strays, []);
    assert(WebAssembly.validate(readFileSync(join(home, 'dist/kernel.wasm'))));
  }

  storesWhatItMatches() {
    const matched = this.run(this.program, 'match', ...INPUT).split('\n');
    assert(matched.length > 20);
    this.run(this.program, 'import', 'mentoring', ...INPUT);
    assert.equal(JSON.parse(this.run(this.program, 'cycle', 'mentoring', '--json')).kind, 'full');
    assert.deepEqual(this.run(this.program, 'export', 'mentoring').split('\n').sort(), matched.sort());
  }

  servesStrictTypeScript() {
    const strict = ['--strict', '--exactOptionalPropertyTypes', '--noUncheckedIndexedAccess'];
    const target = ['--module', 'nodenext', '--target', 'es2022'];
    this.run(join(this.root, 'node_modules/.bin/tsc'), ...strict, ...target, 'consumer.ts');
    assert.deepEqual(JSON.parse(this.run(process.execPath, 'consumer.js')), {
      best: [{ referenceId: 'b', score: 0.8, rank: 1 }],
      refused: true,
      cycle: 'idle',
    });
  }

  async servesListsAndConsole() {
    const options = { cwd: this.folder, env: this.env, stdio: ['ignore', 'pipe', 'inherit'], timeout: 120_000 };
    const server = spawn(this.program, ['serve', '--port', '0', '--admin-token', 'for-the-check'], options);
    const ended = once(server, 'exit');
    try {
      const url = await addressOf(server);
      const get = async (path) => {
        const answer = await fetch(new URL(path, url), { headers: { authorization: 'Bearer for-the-check' } });
        assert.equal(answer.status, 200, path);
        return answer.text();
      };
      const list = JSON.parse(await get('/v1/domains/default/groups/mentoring/nodes/tidy-gecko/matches'));
      assert.equal(list.matches[0].rank, 1);

      const assets = [...(await get('/')).matchAll(/(?:src|href)="(\.\/[^"]+)"/g)].map(([, path]) => path);
      assert(assets.some((path) => path.endsWith('.js')) && assets.some((path) => path.endsWith('.css')));
      for (const path of assets) await get(path);
    } finally {
      server.kill('SIGTERM');
      await ended;
    }
    assert.equal(server.exitCode, 0);
  }
}

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const { msg, url } = JSON.parse(line);
    if (msg === 'Ready.') return url;
  }
  throw new Error('`matchloom serve` ended before it was ready.');
}
