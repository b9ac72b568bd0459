// Reading and judging a large file takes seconds, so it runs on a thread.
import { limitUnpackingOfThread } from '../../core/limit-errors.js';
import type { Remote } from '../../core/long-work/run-on-thread.js';
import type { Side } from '../../core/node-table.js';
import type { NamedBytes } from '../../library/api/input.js';
import { review, type ReviewOptions } from '../../library/review/review.js';
import type { Review } from '../../library/review/shapes.js';
import { sheetNames } from '../../library/review/sheet-names.js';

/** The options of a review, or else a call for the left file's sheets. */
export type FileQuestion = Omit<ReviewOptions, Side> | 'sheets';

export interface FileInput {
  question: FileQuestion;
  memoryBytes: number;
  names: { left: string; right?: string };
}

export type FilePieces = { pieceOf: (side: Side, index: number) => Uint8Array | undefined };

export default function answer(
  { question, names, memoryBytes }: FileInput,
  { pieceOf }: Remote<FilePieces>,
): Promise<Review | string[]> {
  limitUnpackingOfThread(memoryBytes);
  async function* bytesOf(side: Side): AsyncGenerator<Uint8Array> {
    for (let index = 0, piece; (piece = await pieceOf(side, index)); index++) yield piece;
  }
  const left: NamedBytes = { name: names.left, bytes: bytesOf('left') };
  const right = names.right === undefined ? undefined : { name: names.right, bytes: bytesOf('right') };
  return question === 'sheets' ? sheetNames(left) : review({ ...question, left, right });
}
