// What matchloom keeps in its data directory is its owner's alone. The directory itself may be shared, so it is left as it is.
import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_DIRECTORY = 0o700;

const OF_OTHERS = 0o077;

/** Makes the directory and its parents. One that exists keeps its mode. */
export function makePrivateDirectory(path: string): void {
  mkdirSync(path, { recursive: true, mode: PRIVATE_DIRECTORY });
}

/** Takes other accounts' rights to a file, or to a directory and all that is in it. It need not exist. */
export function restrictToOwner(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  // Windows has no such modes: there, a file inherits the access list of its folder.
  if (!found || (found.mode & OF_OTHERS) === 0 || process.platform === 'win32') return;
  const inside = found.isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [];
  for (const entry of inside)
    if (!lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()) restrictToOwner(entry);
  // Last, so that an interrupted walk is begun again.
  chmodSync(path, found.mode & PRIVATE_DIRECTORY);
}
