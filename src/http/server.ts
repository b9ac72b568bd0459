import type { ServerParts } from './app.js';
import { type AddRoutes, assembleServer, type Server } from './assemble-server.js';
import { assignmentViewRoutes } from './console/assignment-routes.js';
import { fileRoutes } from './console/file-routes.js';
import { groupViewRoutes } from './console/group-routes.js';
import { nodeViewRoutes } from './console/node-routes.js';
import { consolePages } from './console/pages.js';
import { sessionRoutes } from './console/session-routes.js';
import { assignmentRoutes } from './routes/assignment.js';
import { cycleRoutes } from './routes/cycles.js';
import { domainRoutes } from './routes/domains.js';
import { dumpRoutes } from './routes/dumps.js';
import { exclusionRoutes } from './routes/exclusions.js';
import { exportRoutes } from './routes/export.js';
import { feedRoutes } from './routes/feed.js';
import { groupRoutes } from './routes/groups.js';
import { healthRoutes } from './routes/health.js';
import { matchRoutes } from './routes/matches.js';
import { nodeRoutes } from './routes/nodes.js';
import { uploadRoutes } from './routes/upload.js';

const ROUTES: AddRoutes[] = [
  domainRoutes,
  groupRoutes,
  dumpRoutes,
  nodeRoutes,
  uploadRoutes,
  matchRoutes,
  exportRoutes,
  exclusionRoutes,
  feedRoutes,
  cycleRoutes,
  assignmentRoutes,
  healthRoutes,
  consolePages,
  sessionRoutes,
  fileRoutes,
  groupViewRoutes,
  nodeViewRoutes,
  assignmentViewRoutes,
];

export function createServer(parts: ServerParts): Promise<Server> {
  return assembleServer(parts, ROUTES);
}
