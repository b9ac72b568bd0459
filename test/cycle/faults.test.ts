import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Note } from '../../src/core/notes.js';
import { explainFault } from '../../src/store/connection/faults.js';
import { clearStaging } from '../../src/store/cycle/staging.js';
import { describeOnBothDatabases, scratchDirectories } from '../support/databases.js';
import { at, injecting, intercepted, lostConnection, never, signal } from './faults.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

const NODES = 80;
const CHUNKED = { chunkSize: 10, saveBatchSize: 10 };
const threadDies = () => Promise.reject(new Error('thread died'));

describeOnBothDatabases('a cycle that meets a fault', (databases) => {
  const store = storeForSuite(databases);
  const newDirectory = scratchDirectories();
  const newGroup = () => TestGroup.create(store, PLAIN, people(NODES));
  const converges = async (group: TestGroup) => expect(await group.lists()).toEqual(await group.bruteForce());

  test.each(['incremental', 'full'])(
    'at any call of a cycle (%s) leaves whole lists, and the next converges',
    async (kind) => {
      const group = await TestGroup.create(store, PLAIN, people(16));
      await group.cycle();
      let before = await group.lists();
      for (let crashAt = 1, hasCrashed = true; hasCrashed; crashAt++) {
        await group.put([{ ...people(1, crashAt)[0], id: 'n5', age: 20 + crashAt / 4 }]);
        const after = await group.bruteForce();
        let calls = 0;
        let isPublished = false;
        // As after a real crash, no later call gets through either.
        const database = intercepted(store.database, (call) => {
          if (call !== 'heartbeat') calls++;
          if (calls >= crashAt) throw new Error('crash');
        });
        await group.cycle({ full: kind === 'full' }, group.parts({}, { database })).then(
          () => (isPublished = true),
          (error) => expect(error.message).toBe('crash'),
        );
        hasCrashed = calls >= crashAt;
        expect(await group.lists()).toEqual(isPublished ? after : before);
        await group.cycle();
        expect(await group.lists()).toEqual(after);
        before = after;
      }
      expect((await group.cycles()).filter(({ status }) => status === 'failed').length).toBeGreaterThan(15);
      expect(await group.sql('select from matchloom.staged_chunks where group_id = $1')).toEqual([]);
    },
  );

  test('retries when the answer to any commit is lost', async () => {
    const group = await newGroup();
    let commits = 0;
    const loseEveryOther = (call: string) => call === 'commit' && commits++ % 2 === 0 && lostConnection();
    const retried = new Set<string>();
    const observer = { failed: (stage: string) => retried.add(stage) };
    const database = intercepted(store.database, () => {}, loseEveryOther);
    expect(await group.cycle({}, group.parts(CHUNKED, { database, observer }))).toMatchObject({ listsWritten: NODES });
    expect([...retried]).toEqual(['fetch', 'save', 'publish']);
    expect((await group.cycles()).map(({ status }) => status)).toEqual(['published']);
    await converges(group);
  });

  test('on a full disk backs off, fails with the cause, and keeps its lists and its refit', async () => {
    const group = await newGroup();
    await group.cycle();
    const before = await group.lists();
    const full = explainFault(
      Object.assign(new Error('no space left on device'), { severity: 'ERROR', code: '53100' }),
    );
    const parts = group.parts({}, injecting(at('save', () => Promise.reject(full))));
    const notes: Note[] = [];
    const cycle = group.cycle({ refit: true, onNote: (note) => notes.push(note) }, parts);
    await expect(cycle).rejects.toMatchObject({ code: 'disk-full' });
    expect(notes.flatMap(({ message }) => /again in (.*) s/.exec(message)?.[1] ?? [])).toEqual([
      '0.001',
      '0.002',
      '0.004',
    ]);
    expect((await group.cycles())[1]).toMatchObject({ status: 'failed', error: expect.stringContaining('no space') });
    expect(await group.lists()).toEqual(before);
    expect((await group.cycle()).kind).toBe('full');
  });

  test.each([
    { checkpoints: 'with', searchedMeanwhile: 8 },
    { checkpoints: 'without', searchedMeanwhile: 4 },
  ])(
    'holds a bounded queue for a slow database, $checkpoints checkpoints',
    async ({ checkpoints, searchedMeanwhile }) => {
      const group = await newGroup();
      const data = newDirectory();
      if (checkpoints === 'without') writeFileSync(join(data, 'checkpoints'), 'a file, where the directory should be');
      const searched = signal();
      let [queued, mostQueued, chunks] = [0, 0, 0];
      const observer = {
        moved: (what: string, change: number) =>
          what === 'queuedLists' && (mostQueued = Math.max(mostQueued, (queued += change))),
        timed: (stage: string) => stage === 'chunk' && ++chunks === searchedMeanwhile && searched.fire(),
      };
      const onStep = at('save', () => searched.fired);
      const { notes } = await group.cycle(
        {},
        group.parts({ ...CHUNKED, queueCapacity: 20, data }, { onStep, observer }),
      );
      expect({ queued, mostQueued }).toEqual({ queued: 0, mostQueued: 20 });
      expect(notes.some(({ code }) => code === 'checkpoints-unusable')).toBe(checkpoints === 'without');
      await converges(group);
    },
  );

  test('searches a chunk again when its thread dies, or it passes its deadline', async () => {
    const group = await newGroup();
    const faults = injecting(at('search', threadDies, { nth: 2 }), at('search', never, { nth: 4 }));
    const retries: string[] = [];
    const onNote = ({ code, message }: Note) => code === 'retrying' && retries.push(message);
    await group.cycle({ onNote }, group.parts({ ...CHUNKED, chunkTimeout: 0.3 }, faults));
    expect(retries.join()).toMatch(/thread died.*over 0.3 s/);
    await converges(group);
  });

  test('fails with the cause when a chunk keeps failing', async () => {
    const group = await newGroup();
    const search = injecting(at('search', threadDies));
    await expect(group.cycle({}, group.parts({}, search))).rejects.toMatchObject({ code: 'chunk-failed' });
    expect(await group.cycles()).toMatchObject([
      { status: 'failed', kind: 'full', error: expect.stringContaining('thread died') },
    ]);
  });

  test('is stopped by the watchdog when nothing moves', async () => {
    const group = await newGroup();
    await expect(
      group.cycle({}, group.parts({ stallTimeout: 3 }, injecting(at('search', never)))),
    ).rejects.toMatchObject({ code: 'cycle-stalled' });
    await group.cycle();
    await converges(group);
  });

  test('is taken over when it falls silent, and cannot write afterwards', async () => {
    const group = await newGroup();
    const [paused, resumed] = [signal(), signal()];
    const faults = injecting(
      at('heartbeat', never),
      at('search', () => (paused.fire(), resumed.fired)),
    );
    const first = group.cycle({}, group.parts({ leaseTimeout: 0.1 }, faults));
    await paused.fired;
    await group.put(people(20, 2));
    await group.cycle({}, group.parts({ leaseTimeout: 0.1 }));
    resumed.fire();
    await expect(first).rejects.toMatchObject({ code: 'lease-lost' });
    expect((await group.cycles()).map(({ status }) => status)).toEqual(['failed', 'published']);
    await converges(group);
  });

  /** Aborts a cycle as it starts its sixth chunk. Unless `staged`, the database then loses the five. */
  async function interrupted(staged: boolean) {
    const group = await newGroup();
    const data = newDirectory();
    const controller = new AbortController();
    const onStep = at('search', () => (controller.abort(), never()), { nth: 6 });
    const settings = { chunkSize: 10, threads: 1, flushInterval: 1000, data };
    await expect(group.cycle({ signal: controller.signal }, group.parts(settings, { onStep }))).rejects.toThrow(
      'aborted',
    );
    expect(await group.cycles()).toMatchObject([{ status: 'failed', error: expect.stringContaining('stopped') }]);
    if (!staged) await clearStaging(store.database, group.id);
    const files = () => readdirSync(join(data, 'checkpoints')).map((name) => join(data, 'checkpoints', name));
    return { group, settings, files };
  }

  test('resumes from its checkpoints, which only their owner can read, and then deletes them', async () => {
    const { group, settings, files } = await interrupted(false);
    expect(files().map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
    expect(await group.cycle({}, group.parts(settings))).toMatchObject({ listsSearched: 30, listsWritten: NODES });
    expect(files()).toEqual([]);
    await converges(group);
  });

  test('resumes on another machine, from what it saved as it stopped', async () => {
    const { group, settings } = await interrupted(true);
    expect((await group.cycle({}, group.parts({ ...settings, data: newDirectory() }))).listsSearched).toBe(30);
    await converges(group);
  });

  test('resumes although nodes have changed since, and then takes those in', async () => {
    const { group, settings } = await interrupted(true);
    await group.put(people(5, 2));
    await group.cycle({}, group.parts(settings));
    expect((await group.cycles()).slice(1)).toMatchObject([
      { kind: 'full', lists_searched: 30 },
      { kind: 'incremental', nodes_changed: 5 },
    ]);
    await converges(group);
  });

  test('takes the changes, and drops the old chunks, once resuming gets no further', async () => {
    const { group, settings } = await interrupted(true);
    await group.put(people(5, 2));
    const broken = injecting(at('search', threadDies));
    await expect(group.cycle({}, group.parts(settings, broken))).rejects.toThrow('thread died');
    expect((await group.cycle({}, group.parts(settings))).listsSearched).toBe(NODES);
    await converges(group);
  });

  test.each<[string, (path: string) => void]>([
    ['truncated', (path) => truncateSync(path, 3 * 4096)],
    ['overwritten', (path) => writeFileSync(path, Buffer.alloc(statSync(path).size, 0x5a))],
    ['flipped', (path) => writeFileSync(path, readFileSync(path, 'latin1').replaceAll('PGCOPY', 'PGCOPX'), 'latin1')],
  ])('sets aside a checkpoint file that was %s, with a warning', async (_, damage) => {
    const { group, settings, files } = await interrupted(false);
    damage(files().find((path) => path.endsWith('.mdb'))!);
    const { notes, listsSearched } = await group.cycle({}, group.parts(settings));
    expect(notes).toContainEqual({
      level: 'warning',
      code: 'checkpoints-unusable',
      message: expect.stringContaining('is damaged'),
    });
    expect(listsSearched).toBe(NODES);
    await converges(group);
  });
});
