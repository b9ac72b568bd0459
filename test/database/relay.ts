import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A TCP relay on the loopback address. It stands for a name that leads to one server and then another. */
export class Relay {
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((near) => {
    const far = connect(this.port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      this.sockets.add(from.setNoDelay());
      from.on('error', () => to.destroy()).pipe(to);
    }
  });

  /** New connections go to `port`. */
  constructor(public port: number) {}

  /** Gives `url`, with the relay in the server's place. */
  async listen(url: string) {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => {
      this.server.close();
      this.cut();
    });
    return Object.assign(new URL(url), { port: (this.server.address() as AddressInfo).port }).href;
  }

  cut() {
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }

  /** The connections that are open stay so, and carry nothing more. */
  blackHole() {
    for (const socket of this.sockets) socket.unpipe().resume();
  }
}
