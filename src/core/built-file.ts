import { createRequire } from 'node:module';

/** The path of a file in dist/, also when the caller runs from src/: threads and child processes need built code. */
export function builtFile(path: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${path}`);
}
