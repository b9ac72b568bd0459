import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { renameSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { builtFile } from '../core/built-file.js';
import type { OnNote } from '../core/notes.js';
import { makePrivateDirectory } from '../core/private-files.js';
import type { PackedChunk } from '../store/cycle/staging.js';
import { CheckpointFile } from './checkpoint-file.js';

/** Left free for the database, which may be on the same disk and needs it more. */
const SPARE_DISK_BYTES = 64 * 2 ** 20;

const PROBE_TIMEOUT_MS = 120_000;

/**
 * The finished chunks of one chunk set. Each cycle writes a file of its own, and only reads those of
 * earlier ones. A fault here costs time and nothing else, so it is a warning and never an error.
 */
export class ChunkCheckpoints {
  private readonly fileOf = new Map<number, CheckpointFile>();
  private readonly files: CheckpointFile[] = [];
  private own: CheckpointFile | undefined;
  private isWritable = true;

  constructor(
    private readonly directory: string,
    private readonly prefix: string,
    private readonly onNote: OnNote,
  ) {}

  /** Takes in the file of an earlier cycle, or sets it aside if it is damaged. */
  async adopt(name: string): Promise<void> {
    const path = join(this.directory, name);
    try {
      rmSync(`${path}-lock`, { force: true });
      await promisify(execFile)(process.execPath, [builtFile('checkpoints/probe.js'), path], {
        timeout: PROBE_TIMEOUT_MS,
      });
      const file = this.opened(path, true);
      for (const index of file.indexes()) this.fileOf.set(index, file);
    } catch {
      this.warn(`The checkpoint file ${path} is damaged. It was set aside, and its lists are searched again.`);
      try {
        renameSync(path, `${path}.damaged`);
      } catch {
        // It is gone already, or will be pruned with the others.
      }
    }
  }

  /** A chunk that turns out damaged is forgotten. */
  get(index: number): PackedChunk | undefined {
    const chunk = this.fileOf.get(index)?.get(index);
    if (!chunk) this.fileOf.delete(index);
    return chunk;
  }

  has(index: number): boolean {
    return this.fileOf.has(index);
  }

  /** Says whether the chunk was kept. */
  put(chunk: PackedChunk): boolean {
    if (!this.isWritable) return false;
    try {
      makePrivateDirectory(this.directory);
      const { bavail, bsize } = statfsSync(this.directory);
      if (bavail * bsize < SPARE_DISK_BYTES + chunk.rows.length) throw new Error('the disk is nearly full');
      this.own ??= this.opened(join(this.directory, `${this.prefix}${randomUUID()}.mdb`), false);
      this.own.put(chunk);
      this.fileOf.set(chunk.index, this.own);
    } catch (error) {
      this.isWritable = false;
      this.warn(
        `Cannot write checkpoints in ${this.directory}: ${(error as Error).message}. The cycle goes on without.`,
      );
    }
    return this.isWritable;
  }

  async close(): Promise<void> {
    this.isWritable = false;
    this.fileOf.clear();
    await Promise.allSettled(this.files.splice(0).map((file) => file.close()));
  }

  private opened(path: string, readOnly: boolean): CheckpointFile {
    const file = new CheckpointFile(path, readOnly);
    this.files.push(file);
    return file;
  }

  private warn(message: string): void {
    this.onNote({ level: 'warning', code: 'checkpoints-unusable', message });
  }
}
