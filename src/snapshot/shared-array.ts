export type NumberArray = Uint8Array | Int16Array | Int32Array | Float32Array | Float64Array;

interface ArrayType<T> {
  new (buffer: ArrayBufferLike): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** An array that threads receive without a copy. */
export function sharedArray<T extends NumberArray>(type: ArrayType<T>, length: number): T {
  return new type(new SharedArrayBuffer(length * type.BYTES_PER_ELEMENT));
}

export function sharedCopy<T extends NumberArray>(type: ArrayType<T>, values: ArrayLike<number>): T {
  const array = sharedArray(type, values.length);
  array.set(values);
  return array;
}

export function grownLength(array: NumberArray, length: number): number {
  return Math.max(length, Math.ceil(array.length * 1.5));
}

/** The array itself if it has room for `length` elements, or else a longer copy, which is shared if it was. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const Memory = array.buffer instanceof SharedArrayBuffer ? SharedArrayBuffer : ArrayBuffer;
  const grown = new (array.constructor as ArrayType<T>)(
    new Memory(grownLength(array, length) * array.BYTES_PER_ELEMENT),
  );
  grown.set(array);
  return grown;
}
