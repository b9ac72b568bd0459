import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { builtFile } from '../../src/core/built-file.js';
import { CommandLine } from '../cli/command-line.js';
import { describeOnPostgres, scratchDirectories } from '../support/databases.js';
import { testLacking } from '../support/lacking.js';
import { freePort } from '../support/postgres.js';
import { startServe } from './serve-process.js';

const newFolder = scratchDirectories();
const NGINX = ['nginx', '/usr/sbin/nginx'].find((program) => spawnSync(program, ['-v']).status === 0);
const hasScript = spawnSync('script', ['--version']).status === 0;

const statusOf = async (url: string, token?: string, method = 'GET') =>
  (await fetch(url, { method, headers: token ? { authorization: `Bearer ${token}` } : {} })).status;

describeOnPostgres('the admin token', (databases) => {
  test('is made once, kept for its owner alone, and never printed into a pipe', async () => {
    const place = await databases.create();
    const file = join(place.data, 'admin-token');
    const first = await startServe(place, '--log-level debug');
    onTestFinished(() => first.stop().then(() => {}));
    expect(statSync(file).mode & 0o777).toBe(0o600);
    for (const path of ['/metrics', '/v1/domains/any/groups'])
      expect([await statusOf(first.url + path), await statusOf(first.url + path, first.token)]).toEqual([401, 200]);
    expect(JSON.stringify(await first.stop())).not.toContain(first.token);

    chmodSync(file, 0o644);
    const given = await startServe(place, '--admin-token given');
    onTestFinished(() => given.stop().then(() => {}));
    expect([
      await statusOf(`${given.url}/metrics`, first.token),
      await statusOf(`${given.url}/metrics`, 'given'),
    ]).toEqual([401, 200]);

    const again = await startServe(place);
    await again.stop();
    expect([again.token, statSync(file).mode & 0o777]).toEqual([first.token, 0o600]);

    writeFileSync(file, '\n');
    expect((await new CommandLine(place.data, place).run('serve --port 0')).stderr).toContain('holds no token');
  });

  if (!hasScript) testLacking('the link on a terminal', 'script, of util-linux');
  else
    test('is in the link on a terminal, after the #, and not in the log', async () => {
      const { data, databaseUrl } = await databases.create();
      const env = {
        PATH: process.env.PATH,
        NODE: process.execPath,
        MAIN: builtFile('cli/main.js'),
        MATCHLOOM_DATABASE_URL: databaseUrl,
      };
      const terminal = spawn('script', ['-qec', 'exec "$NODE" "$MAIN" serve --port 0 >log', '/dev/null'], {
        cwd: data,
        env,
      });
      const closed = once(terminal, 'close');
      let shown = '';
      terminal.stdout.on('data', (text) => (shown += text));
      await expect
        .poll(() => shown, { timeout: 60_000 })
        .toContain('Ctrl-C')
        .finally(() => terminal.stdin.write('\x03'));
      await closed;
      const token = readFileSync(join(data, '.matchloom/admin-token'), 'utf8').trim();
      expect(shown).toMatch(new RegExp(`http://127.0.0.1:\\d+/#key=${token}\\s`));
      expect(readFileSync(join(data, 'log'), 'utf8')).not.toContain(token);
    });

  if (!NGINX) return testLacking('a server behind a bare proxy', 'nginx');
  test('is needed behind a bare nginx proxy_pass, which looks like a local client', async () => {
    const serve = await startServe(await databases.create());
    onTestFinished(() => serve.stop().then(() => {}));
    const [folder, port] = [newFolder(), await freePort()];
    const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
    writeFileSync(
      join(folder, 'nginx.conf'),
      `daemon off; master_process off; pid pid; events {}
       http { access_log off; ${paths.join(' ')} server { listen 127.0.0.1:${port}; location / { proxy_pass ${serve.url}; } } }`,
    );
    const nginx = spawn(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
    onTestFinished(() => void nginx.kill());
    const proxy = `http://127.0.0.1:${port}`;
    await expect.poll(() => statusOf(`${proxy}/healthz`), { timeout: 60_000 }).toBe(200);

    const group = `${proxy}/v1/domains/default/groups/people`;
    expect(await statusOf(group, serve.token, 'PUT')).toBe(201);
    const refused = [statusOf(`${group}/nodes`), statusOf(group, undefined, 'DELETE'), statusOf(`${proxy}/metrics`)];
    expect(await Promise.all(refused)).toEqual([401, 401, 401]);
    expect(await statusOf(group, serve.token)).toBe(200);
  });
});
