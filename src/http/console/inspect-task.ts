// Reading and judging a large file takes seconds, so it runs on a thread.
import { limitUnpackingOfThread } from '../../core/limit-errors.js';
import type { Remote } from '../../core/long-work/run-on-thread.js';
import type { Side } from '../../core/node-table.js';
import type { Note } from '../../core/notes.js';
import type { InferOptions } from '../../library/api/inference.js';
import type { NamedBytes } from '../../library/api/input.js';
import { inferModel } from '../../library/infer-model.js';
import type { Inspection } from './views.js';

export interface InspectInput extends Omit<InferOptions, Side> {
  memoryBytes: number;
  names: { left: string; right?: string };
}

export type FilePieces = { pieceOf: (side: Side, index: number) => Uint8Array | undefined };

export default async function inspect(
  { names, memoryBytes, ...options }: InspectInput,
  { pieceOf }: Remote<FilePieces>,
): Promise<Inspection> {
  limitUnpackingOfThread(memoryBytes);
  async function* bytesOf(side: Side): AsyncGenerator<Uint8Array> {
    for (let index = 0, piece; (piece = await pieceOf(side, index)); index++) yield piece;
  }
  const left: NamedBytes = { name: names.left, bytes: bytesOf('left') };
  const right = names.right === undefined ? undefined : { name: names.right, bytes: bytesOf('right') };

  const notes: Note[] = [];
  const inferred = await inferModel({ ...options, left, right, onNote: (note) => void notes.push(note) }, options);
  // The console shows those as `reasons`, in a table.
  return { ...inferred, notes: notes.filter(({ code }) => code !== 'column-judged') };
}
