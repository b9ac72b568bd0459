import type { App } from './app.js';

/** Node closes a connection that is silent for `connectionTimeout`. This spares those on which the server is the slow one. */
export function spareWaitingClients(app: App, timeoutMs: number): void {
  app.addHook('onRequest', async ({ raw: request }, { raw: response }) => {
    response.on('timeout', () => {
      const { socket } = request;
      const hasStoppedReading = socket.writableLength > 0;
      const hasStoppedSending = !request.complete && request.readableFlowing === true;
      if (hasStoppedReading || hasStoppedSending) socket.destroy();
      else socket.setTimeout(timeoutMs);
    });
  });
}
