import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

export function isLoopback(address: string): boolean {
  const plain = address.replace(/^::ffff:/, '');
  return plain === '::1' || (isIPv4(plain) && plain.startsWith('127.'));
}

/**
 * Whether a request that came over loopback may still be a stranger's: from a page of another site, through a name that
 * was pointed at this machine, or through a proxy.
 */
export function isForeign(headers: IncomingHttpHeaders): boolean {
  const host = headers.host?.toLowerCase() ?? '';
  const name = host.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
  return (
    !(name === 'localhost' || isLoopback(name)) ||
    (headers.origin !== undefined && headers.origin !== `http://${host}`) ||
    PROXY_HEADERS.some((header) => header in headers)
  );
}
