// PGlite never syncs a file, and makes them readable by all. This mends both.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { type Extension, PGlite } from '@electric-sql/pglite';
import { PRIVATE_DIRECTORY } from '../../../core/private-files.js';

/** As much of Emscripten's file system over Node's as is patched. */
interface NodeFs {
  stream_ops: { fsync?: (stream: { nfd: number; node: { mode: number } }) => number };
  node_ops: {
    mknod: (parent: unknown, name: string, mode: number, device: number) => unknown;
    setattr: (node: unknown, attributes: { mode?: number }) => void;
  };
  tryFSOperation(operation: () => void): void;
}

/** `-F` turns syncing off, and the default method, fdatasync, is one that Emscripten leaves undone. */
export const DURABLE_START = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  '-c',
  'wal_sync_method=fsync',
];

const ownersOnly = (mode: number): number => mode & (fs.constants.S_IFMT | PRIVATE_DIRECTORY);

export const durableFiles: Extension = {
  name: 'durable files',
  setup(_, options: { preRun?: unknown[] }) {
    const patch = ({ NODEFS }: { NODEFS: NodeFs }): void => {
      const { mknod, setattr } = NODEFS.node_ops;
      NODEFS.node_ops.mknod = (parent, name, mode, device) => mknod(parent, name, ownersOnly(mode), device);
      NODEFS.node_ops.setattr = (node, { mode, ...others }) =>
        setattr(node, { ...others, mode: mode && ownersOnly(mode) });
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        const isDirectory = (node.mode & fs.constants.S_IFMT) === fs.constants.S_IFDIR;
        if (!isDirectory || CAN_SYNC_DIRECTORIES) NODEFS.tryFSOperation(() => fs.fsyncSync(nfd));
        return 0;
      };
    };
    return Promise.resolve({ emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), patch] } });
  },
};

/** Windows cannot, and its file system logs their changes itself. */
const CAN_SYNC_DIRECTORIES = process.platform !== 'win32';

/** Syncs a directory, and all that is in it. */
export function syncTree(directory: string): void {
  for (const entry of fs.readdirSync(directory, { withFileTypes: true })) {
    if (entry.isDirectory()) syncTree(join(directory, entry.name));
    else sync(join(directory, entry.name), 'r+');
  }
  syncDirectory(directory);
}

/** The directories above may be new too. One that this account did not make may be closed to it, and ends the climb. */
export function syncWithParents(directory: string): void {
  syncDirectory(directory);
  const parent = dirname(directory);
  if (parent !== directory && isWritable(parent)) syncWithParents(parent);
}

function isWritable(directory: string): boolean {
  try {
    fs.accessSync(directory, fs.constants.R_OK | fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function syncDirectory(directory: string): void {
  if (CAN_SYNC_DIRECTORIES) sync(directory, 'r');
}

function sync(path: string, flags: string): void {
  const file = fs.openSync(path, flags);
  try {
    fs.fsyncSync(file);
  } catch (error) {
    // As Postgres does: some file systems cannot sync a directory.
    if (flags !== 'r' || (error as NodeJS.ErrnoException).code !== 'EINVAL') throw error;
  } finally {
    fs.closeSync(file);
  }
}
