import { randomInt } from 'node:crypto';
import { CopyWriter } from '../connection/binary-copy.js';
import type { Database, Session } from '../connection/database.js';
import { ENTRY_BYTES } from '../list-entries.js';
import { sql } from '../sql.js';
import { claimHolds, LeaseLostError, type ClaimName } from './fence.js';

/** The lists of one chunk, ready to stage. */
export interface PackedChunk {
  readonly index: number;
  /** Marks the chunk's rows in `staged_lists`. */
  readonly batch: number;
  readonly lists: number;
  /** In COPY's binary format. */
  readonly rows: Uint8Array;
}

const ROW_OVERHEAD_BYTES = 46;

export class ChunkPacker {
  private readonly batch = randomInt(2 ** 48 - 1);
  private readonly writer: CopyWriter;
  private lists = 0;

  constructor(
    private readonly firstSlot: number,
    private readonly topK: number,
    expected: { lists: number; entries: number },
  ) {
    this.writer = new CopyWriter(expected.lists * ROW_OVERHEAD_BYTES + expected.entries * ENTRY_BYTES);
  }

  add(key: number, floor: number, entries: Uint8Array): void {
    const cut = this.topK * ENTRY_BYTES;
    this.writer
      .row(5)
      .bigint(this.batch)
      .bigint(this.firstSlot + key)
      .double(floor);
    this.writer.bytes(entries.subarray(0, cut)).bytes(entries.subarray(cut));
    this.lists++;
  }

  finish(index: number): PackedChunk {
    return { index, batch: this.batch, lists: this.lists, rows: this.writer.finish() };
  }
}

/** Safe to repeat, and in many processes at once. It takes no lock that another process could wait for. */
export function stageChunks(
  database: Database,
  claim: ClaimName,
  chunkSet: string,
  chunks: PackedChunk[],
): Promise<void> {
  return database.transaction(async (session) => {
    for (const { rows } of chunks)
      await session.copyIn('matchloom.staged_lists (batch, slot, floor, listed, spares)', rows);
    const each = (name: 'index' | 'batch' | 'lists'): number[] => chunks.map((chunk) => chunk[name]);
    const { rowCount } = await sql`
      insert into matchloom.staged_chunks (group_id, work, chunk, batch, lists)
      select ${claim.groupId}, ${chunkSet}, *
      from unnest(${each('index')}::integer[], ${each('batch')}::bigint[], ${each('lists')}::integer[])
      where ${claimHolds(claim)}`.run(session);
    if (rowCount !== chunks.length) throw new LeaseLostError();
  });
}

export interface StagedChunk {
  index: number;
  batch: number;
  lists: number;
  /** Over 1 if the same batch was staged again, because the answer to its commit was lost. */
  copies: number;
}

/** One batch for each chunk that has been staged. A crash of the server empties the staging tables. */
export async function fetchStaged(session: Session, groupId: string, chunkSet: string): Promise<StagedChunk[]> {
  const { rows } = await session.query<StagedChunk>(
    `select distinct on (chunk) chunk as index, batch, lists, count(*) as copies
     from matchloom.staged_chunks where group_id = $1 and work = $2 group by chunk, batch, lists order by chunk`,
    [groupId, chunkSet],
  );
  return rows;
}

/** Deletes what a group has staged, but for the chunk set `kept`. */
export async function clearStaging(session: Session, groupId: string, kept = ''): Promise<void> {
  await session.query(
    `with chunks as (delete from matchloom.staged_chunks where group_id = $1 and work <> $2 returning batch)
     delete from matchloom.staged_lists where batch = any (array(select batch from chunks))`,
    [groupId, kept],
  );
}

/** Much quicker than deleting a large cycle's rows, and frees the disk. Does nothing while another group uses the tables. */
export async function truncateStaging(session: Session, groupId: string): Promise<void> {
  const tables = 'matchloom.staged_lists, matchloom.staged_chunks';
  await session.query(`select set_config('matchloom.group_id', $1, true)`, [groupId]);
  await session.query(`do $$ begin
    lock table ${tables} nowait;
    if exists (select from matchloom.staged_chunks where group_id <> current_setting('matchloom.group_id')::uuid) then
      raise lock_not_available;
    end if;
    truncate ${tables};
  exception when lock_not_available then null;
  end $$`);
}
