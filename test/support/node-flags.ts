/**
 * For a process that ends soon. V8 would optimise much of the embedded database's WebAssembly, which costs a test more
 * than the database's work does. Hot loops are still optimised.
 */
export const SHORT_RUN_FLAGS = ['--wasm-tiering-budget=200000000'];
