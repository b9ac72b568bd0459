// The thread's half of `prepareOnThread`.
import { LimitError } from '../../../core/errors.js';
import { limitUnpackingOfThread } from '../../../core/limit-errors.js';
import type { Remote } from '../../../core/long-work/run-on-thread.js';
import type { Side } from '../../../core/node-table.js';
import type { Note } from '../../../core/notes.js';
import type { NamedBytes } from '../../api/input.js';
import type { Incoming } from './incoming-nodes.js';
import { type ImportRequest, type PreparedImport, prepareImport } from './prepare-import.js';

export interface PrepareInput {
  request: ImportRequest;
  files: Partial<Record<Side, Omit<NamedBytes, 'bytes'>>>;
  /** The most that the nodes may take as JSON. A long header is repeated in each. */
  memoryBytes: number;
}

export interface PrepareOutput extends Omit<PreparedImport, 'parts'> {
  parts: Omit<Incoming, 'ids' | 'metadataAt'>[];
}

export type PrepareCaller = {
  nextPiece(side: Side): Promise<Uint8Array | undefined>;
  onNote(note: Note): void;
  onNodes(part: number, ids: string[], metadata: string[]): void;
};

const NODES_A_CALL = 5000;
const CHARACTERS_A_CALL = 2 ** 20;

export default async function prepare(
  { request, files, memoryBytes }: PrepareInput,
  caller: Remote<PrepareCaller>,
): Promise<PrepareOutput> {
  limitUnpackingOfThread(memoryBytes);
  async function* bytesOf(side: Side): AsyncGenerator<Uint8Array> {
    for (let piece; (piece = await caller.nextPiece(side));) yield piece;
  }
  const [left, right] = (['left', 'right'] as const).map(
    (side) => files[side] && { ...files[side], bytes: bytesOf(side) },
  );
  const onNote = (note: Note): void => void caller.onNote(note);
  const { parts, ...prepared } = await prepareImport({ left, right }, { ...request, memoryBytes }, { onNote });

  let characters = 0;
  for (const [at, part] of parts.entries()) {
    for (let from = 0; from < part.ids.length;) {
      const [metadata, end] = [[] as string[], characters + CHARACTERS_A_CALL];
      while (from + metadata.length < part.ids.length && metadata.length < NODES_A_CALL && characters < end) {
        characters += metadata[metadata.push(part.metadataAt(from + metadata.length)) - 1].length;
      }
      if (characters > memoryBytes) throw tooLarge(part, memoryBytes);
      await caller.onNodes(at, part.ids.slice(from, (from += metadata.length)), metadata);
    }
  }
  return { ...prepared, parts: parts.map(({ ids: _ids, metadataAt: _metadataAt, ...part }) => part) };
}

function tooLarge({ name }: Incoming, memoryBytes: number): LimitError {
  return new LimitError({
    code: 'unpacks-too-large',
    problem: `${name} would take more than the ${Math.floor(memoryBytes / 2 ** 20)} MiB that the memory budget leaves for one upload.`,
    fix: 'Send fewer rows at a time.',
  });
}
