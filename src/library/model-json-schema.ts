import * as z from 'zod';
import { modelSchema } from '../model/schema.js';

/** A model's keys as JSON Schema, for a front that describes them. The calls that take a model check it themselves. */
export function modelJsonSchema(): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(modelSchema, { io: 'input' });
  return schema;
}
