// Reads a whole checkpoint file, and exits with 0 if it is sound. It runs as a child process, because LMDB maps the
// file into memory, so that a truncated or garbled one kills its reader.
import { CheckpointFile } from './checkpoint-file.js';

const file = new CheckpointFile(process.argv[2], true);
const isSound = file.indexes().every((index) => file.get(index));
await file.close();
process.exitCode = isSound ? 0 : 1;
