import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';
import { builtFile } from '../../src/core/built-file.js';
import type { Place } from '../support/databases.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';

/** The built command line, run in a folder of its own. A call is split at spaces. */
export class CommandLine {
  constructor(
    readonly folder: string,
    private readonly place?: Place,
  ) {}

  write(files: Record<string, string | Uint8Array>) {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(this.folder, name), content);
    return this;
  }

  read(name: string) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  start(call: string, nodeFlags: string[] = []) {
    const env = {
      PATH: process.env.PATH,
      MATCHLOOM_DATA: this.place?.data,
      MATCHLOOM_DATABASE_URL: this.place?.databaseUrl,
    };
    const child = spawn(
      process.execPath,
      [...SHORT_RUN_FLAGS, ...nodeFlags, builtFile('cli/main.js'), ...call.split(' ')],
      {
        cwd: this.folder,
        env,
      },
    );
    const text = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const)
      child[stream].setEncoding('utf8').on('data', (more) => (text[stream] += more));
    return { child, ended: once(child, 'close').then(([status]) => ({ status: status as number, ...text })) };
  }

  run(call: string, input: string | Uint8Array = '') {
    const { child, ended } = this.start(call);
    child.stdin.on('error', () => {}).end(input);
    return ended;
  }

  /** The standard output of a call that must succeed. */
  async output(call: string, input?: string | Uint8Array) {
    const { status, stdout, stderr } = await this.run(call, input);
    expect(status, stderr).toBe(0);
    return stdout;
  }

  /** The standard error of a call that must fail cleanly. */
  async refusal(call: string, expectedStatus = 2) {
    const { status, stdout, stderr } = await this.run(call);
    expect({ status, stdout }, stderr).toEqual({ status: expectedStatus, stdout: '' });
    expect(stderr).not.toMatch(/^\s+at /m);
    return stderr;
  }
}

export function matchesIn(csv: string) {
  const rows: string[][] = parse(csv, { from: 2 });
  return rows.map(([id, matchedId, score]) => [id, matchedId, Number(score)]);
}
