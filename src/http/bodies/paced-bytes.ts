import { setImmediate } from 'node:timers/promises';

const PIECE_BYTES = 2 ** 18;

/** A body in pieces, with a turn for other requests between each two. */
export async function* pacedBytes(body: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < body.length; at += PIECE_BYTES) {
    yield body.subarray(at, at + PIECE_BYTES);
    await setImmediate();
  }
}
