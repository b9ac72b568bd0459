import { afterAll, beforeAll } from 'vitest';
import { type Group, type Matchloom, type MatchList, type Model, type Note, open } from '../../src/index.js';
import type { Place, TestDatabases } from '../support/databases.js';

export const MODEL = {
  fields: [
    { column: 'club', compare: 'category', weight: 3 },
    { column: 'age', compare: 'number', scale: 10 },
  ],
} satisfies Model;

/** Under MODEL: a–b 0.95, a–c 0.85, b–c 0.9, a–d 0.225, b–d 0.225, c–d 0.125; e matches nobody. */
export const MEMBERS = [
  { id: 'a', club: 'rowing', age: 30, town: 'north' },
  { id: 'b', club: 'rowing', age: 32, town: 'north' },
  { id: 'c', club: 'rowing', age: 36, town: 'south' },
  { id: 'd', club: 'chess', age: 31, town: 'north' },
  { id: 'e', club: 'choir', age: 70, town: 'north' },
];

/** Few values, so that ties are common, and ids that JavaScript and Postgres sort differently. */
export function crowd(size: number, prefix = 'n'): { id: string; club: string; age: number }[] {
  return Array.from({ length: size }, (_, row) => ({
    id: `${['', 'Z', '\uff5e', '😀'][row % 4]}${prefix}${row}`,
    club: `club ${(row * 7) % 13}`,
    age: 20 + ((row * 31) % 47),
  }));
}

/** Later ones are older and talk of other things, so a fit to the first few differs from a fit to all. */
export function members(from: number, to: number): Record<string, string | number>[] {
  const words = 'boats rivers openings endgames hymns altos maps moors bread kilns'.split(' ');
  return Array.from({ length: to - from }, (_, at) => from + at).map((row) => ({
    id: `m${row}`,
    club: `club ${row % 4}`,
    role: row % 3 === 0 ? 'coach' : 'learner',
    age: 20 + row + ((row * row) % 17),
    about: [row % 3, (row * 7) % 10, Math.floor(row / 10) % 10].map((word) => words[word]).join(' '),
  }));
}

/** The published lists of both sides, as CSV. */
export async function listBytes(group: Group): Promise<string> {
  const sides = (await group.status()).matchType === 'bipartite' ? (['left', 'right'] as const) : (['left'] as const);
  const pieces: Uint8Array[] = [];
  for (const side of sides) pieces.push(...(await all(group.exportFile({ side }))));
  return Buffer.concat(pieces).toString();
}

export function csv(...lines: string[]): { name: string; bytes: Uint8Array } {
  return { name: 'table.csv', bytes: Buffer.from(lines.join('\n')) };
}

export function idsOf(items: { referenceId: string }[]): string[] {
  return items.map(({ referenceId }) => referenceId);
}

export function inByteOrder(lists: MatchList[]): MatchList[] {
  return lists.toSorted((a, b) => Buffer.compare(Buffer.from(a.referenceId), Buffer.from(b.referenceId)));
}

export async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const collected: Item[] = [];
  for await (const item of items) collected.push(item);
  return collected;
}

export function noteTaker(): { onNote: (note: Note) => void; text: () => string } {
  const notes: Note[] = [];
  return { onNote: (note) => notes.push(note), text: () => notes.map(({ message }) => message).join('\n') };
}

export interface Suite {
  loom: Matchloom;
  place: Place;
  newGroup: () => Group;
  /** MEMBERS, with their lists published. */
  members: (model?: Model) => Promise<Group>;
}

/** One database for the suite that calls it. Tests keep apart by having their own groups. */
export function openForSuite(databases: TestDatabases): Suite {
  let groups = 0;
  const suite = {
    newGroup: () => suite.loom.group(`group ${++groups}`),
    async members(model = {}) {
      const group = suite.newGroup();
      await group.import({ left: MEMBERS, model: { ...MODEL, ...model } });
      await group.cycle();
      return group;
    },
  } as Suite;
  beforeAll(async () => {
    suite.place = await databases.create();
    suite.loom = await open({ ...suite.place, threads: 1 });
  });
  afterAll(() => suite.loom?.close());
  return suite;
}
