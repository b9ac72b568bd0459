import { readdir, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { OnNote } from '../core/notes.js';
import type { ChunkCheckpoints } from './chunk-checkpoints.js';

/** Files this old belong to a group whose cycle was finished on another machine. */
const ABANDONED_AFTER_MS = 7 * 86_400_000;

/** The directory of checkpoint files, each named `group.chunkSet.writer.mdb`. Deleting any of them costs only time. */
export class Checkpoints {
  private readonly directory: string;

  constructor(data: string) {
    this.directory = resolve(data, 'checkpoints');
  }

  /** Finds what earlier cycles finished of this chunk set, and deletes the group's checkpoints of any other. */
  async open(groupId: string, chunkSet: string, onNote: OnNote): Promise<ChunkCheckpoints> {
    const { ChunkCheckpoints } = await import('./chunk-checkpoints.js');
    const prefix = `${groupId}.${chunkSet}.`;
    const checkpoints = new ChunkCheckpoints(this.directory, prefix, onNote);
    for (const { name } of await this.files()) {
      if (name.startsWith(groupId) && !name.startsWith(prefix)) await this.remove(name);
      else if (name.startsWith(prefix) && name.endsWith('.mdb')) await checkpoints.adopt(name);
    }
    return checkpoints;
  }

  /** Deletes the files of a group that has published, and those that nobody has come back for. */
  async prune(groupId: string): Promise<void> {
    for (const { name, ageMs } of await this.files()) {
      if (name.startsWith(groupId) || ageMs > ABANDONED_AFTER_MS) await this.remove(name);
    }
  }

  /** Of the groups that have files here. */
  async groupIds(): Promise<string[]> {
    return [...new Set((await this.files()).map(({ name }) => name.slice(0, name.indexOf('.'))))];
  }

  async byteLength(): Promise<number> {
    return (await this.files()).reduce((sum, { bytes }) => sum + bytes, 0);
  }

  private async files(): Promise<{ name: string; bytes: number; ageMs: number }[]> {
    const names = await readdir(this.directory).catch(() => []);
    const found = await Promise.all(
      names
        .filter((name) => name.includes('.mdb'))
        .map(async (name) => {
          // Another process may have deleted it since.
          const info = await stat(join(this.directory, name)).catch(() => undefined);
          return info ? [{ name, bytes: info.size, ageMs: Date.now() - info.mtimeMs }] : [];
        }),
    );
    return found.flat();
  }

  private remove(name: string): Promise<void> {
    return rm(join(this.directory, name), { force: true }).catch(() => {});
  }
}
