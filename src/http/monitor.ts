import type { ServerParts } from './app.js';
import { assembleServer, type Server } from './assemble-server.js';
import { healthRoutes } from './routes/health.js';

/** What a worker serves: its health and its metrics, and no data. */
export function createMonitor(parts: ServerParts): Promise<Server> {
  return assembleServer(parts, [healthRoutes]);
}
