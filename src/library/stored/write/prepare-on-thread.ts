import { runOnThread } from '../../../core/long-work/run-on-thread.js';
import { uploadMemory } from '../../../core/long-work/upload-memory.js';
import type { Side } from '../../../core/node-table.js';
import type { CallOptions, NamedBytes } from '../../api/input.js';
import type { Target } from '../context.js';
import type { ImportRequest, PreparedImport } from './prepare-import.js';
import type { PrepareCaller, PrepareInput, PrepareOutput } from './prepare-task.js';

/** Copying this much to a thread takes a millisecond or so. */
const PIECE_BYTES = 2 ** 20;

/** As `prepareImport`, so that a large upload keeps no other request waiting. */
export async function prepareOnThread(
  { name, settings }: Target,
  { left, right }: Partial<Record<Side, NamedBytes>>,
  request: ImportRequest,
  { signal, onNote }: CallOptions,
): Promise<PreparedImport> {
  const pieces = { left: left && piecesOf(left), right: right && piecesOf(right) };
  const nodes: { ids: string[]; metadata: string[] }[] = [];
  const { parts, ...prepared } = await runOnThread<PrepareInput, PrepareOutput, PrepareCaller>(
    'library/stored/write/prepare-task.js',
    {
      request,
      files: { left: left && withoutBytes(left), right: right && withoutBytes(right) },
      memoryBytes: uploadMemory(settings),
    },
    {
      domain: name.domain,
      signal,
      caller: {
        nextPiece: async (side) => (await pieces[side]!.next()).value,
        onNote: (note) => onNote?.(note),
        onNodes(part, ids, metadata) {
          (nodes[part] ??= { ids: [], metadata: [] }).ids.push(...ids);
          nodes[part].metadata.push(...metadata);
        },
      },
    },
  );
  return {
    ...prepared,
    parts: parts.map((part, at) => ({
      ...part,
      ids: nodes[at]?.ids ?? [],
      metadataAt: (place) => nodes[at].metadata[place],
    })),
  };
}

function withoutBytes({ name, format }: NamedBytes): Omit<NamedBytes, 'bytes'> {
  return { name, format };
}

async function* piecesOf({ bytes }: NamedBytes): AsyncGenerator<Uint8Array, undefined> {
  for await (const chunk of bytes instanceof Uint8Array ? [bytes] : bytes) {
    // A view would take all of its buffer along.
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield new Uint8Array(chunk.subarray(at, at + PIECE_BYTES));
  }
}
