import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../node_modules/.cache/matchloom', import.meta.url));

/** A directory that is slow to make, kept for later suites and runs. `make` works in a draft, and says what to keep. */
export async function cachedDirectory(name: string, make: (draft: string) => Promise<string>): Promise<string> {
  const directory = join(CACHE, name);
  if (existsSync(directory)) return directory;

  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(join(CACHE, 'draft-'));
  try {
    renameSync(await make(draft), directory);
  } catch (error) {
    // Another suite may have got there first.
    if (!existsSync(directory)) throw error;
  } finally {
    rmSync(draft, { recursive: true });
  }
  return directory;
}
