import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import type pg from 'pg';
import copyStreams from 'pg-copy-streams';

/** The server holds each message whole. */
const COPY_MESSAGE_BYTES = 2 ** 20;

export async function copyIn(client: pg.Client, target: string, data: Uint8Array): Promise<void> {
  const stream = client.query(copyStreams.from(`copy ${target} from stdin (format binary)`));
  const ended = finished(stream);
  // One at a time: after the server's error, a write that was still queued would throw where nothing can catch it.
  for (let at = 0; at < data.length; at += COPY_MESSAGE_BYTES) {
    const message = data.subarray(at, at + COPY_MESSAGE_BYTES);
    await Promise.race([ended, new Promise((written) => stream.write(message, written))]);
  }
  stream.end();
  return ended;
}

export async function copyOut(client: pg.Client, select: string): Promise<Buffer> {
  const pieces: Buffer[] = [];
  const stream = client.query(copyStreams.to(`copy (${select}) to stdout (format binary)`));
  stream.on('data', (piece: Buffer) => pieces.push(piece));
  await once(stream, 'end');
  return Buffer.concat(pieces);
}
