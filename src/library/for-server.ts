// What the HTTP server needs from below the library, to check requests in a model file's words and to tell faults apart.
export { modelSchema, parseModel } from '../model/schema.js';
export { closedObject, describeFault } from '../core/schema-faults.js';
export { isTransient } from '../store/connection/faults.js';
