import type { ServerParts } from './app.js';
import { type AddRoutes, assembleServer, type Server } from './assemble-server.js';
import { cycleRoutes } from './routes/cycles.js';
import { exclusionRoutes } from './routes/exclusions.js';
import { groupRoutes } from './routes/groups.js';
import { healthRoutes } from './routes/health.js';
import { matchRoutes } from './routes/matches.js';
import { nodeRoutes } from './routes/nodes.js';
import { uploadRoutes } from './routes/upload.js';

const ROUTES: AddRoutes[] = [
  groupRoutes,
  nodeRoutes,
  uploadRoutes,
  matchRoutes,
  exclusionRoutes,
  cycleRoutes,
  healthRoutes,
];

export function createServer(parts: ServerParts): Promise<Server> {
  return assembleServer(parts, ROUTES);
}
