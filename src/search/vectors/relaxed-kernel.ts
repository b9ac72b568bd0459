import { readFileSync } from 'node:fs';
import { builtFile } from '../../core/built-file.js';
import { askForRelaxedSimd } from '../../core/relaxed-simd.js';

declare const WebAssembly: {
  validate(bytes: Uint8Array): boolean;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: object };
};

let module: object | undefined;

/** Whether heads of bytes can be multiplied. Once that is so on one thread, it is so on all. */
export function hasRelaxedSimd(): boolean {
  if (module) return true;
  askForRelaxedSimd();
  const bytes = readFileSync(builtFile('kernel-relaxed.wasm'));
  if (WebAssembly.validate(bytes)) module = new WebAssembly.Module(bytes);
  return module !== undefined;
}

function lacking(): never {
  throw new Error('This kernel has no relaxed SIMD.');
}

/** What the kernel imports from kernel/relaxed.ts, which works in the same memory. */
export function relaxedImports(memory: object, isNeeded: boolean): object {
  return isNeeded && hasRelaxedSimd()
    ? new WebAssembly.Instance(module!, { env: { memory } }).exports
    : { multiplyBytes: lacking, multiplyBytesOnce: lacking };
}
