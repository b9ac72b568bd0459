import { setFlagsFromString } from 'node:v8';

let isOwnProcess = false;

/** For matchloom's own programs alone: V8's flags hold for the whole process, so a host application's are never changed. */
export function allowRelaxedSimd(): void {
  isOwnProcess = true;
}

/**
 * Turns relaxed SIMD on, if that is allowed. Node 20 has it behind a flag. That is set only once it is needed, since
 * threads start more slowly under a changed flag.
 */
export function askForRelaxedSimd(): void {
  if (isOwnProcess && process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');
}
