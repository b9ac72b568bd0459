import type { FastifyRequest } from 'fastify';
import type { Key } from '../library/api/records.js';
import type { ServerParts } from './app.js';

const CHANGES = {
  'domain-created': 'A domain was made.',
  'domain-changed': 'A domain was paused or resumed.',
  'domain-dropped': 'A domain was dropped.',
  'key-created': 'A key was made.',
  'key-revoked': 'A key was revoked.',
  'group-created': 'A group was made.',
  'group-dropped': 'A group was dropped.',
  'model-changed': "A group's model was changed.",
  'model-rolled-back': "A group's model was rolled back.",
};

/** Logs a change of a domain, key, group or model, once it is stored. `by` is the prefix of the key that made it. */
export function logChange(
  { logger }: ServerParts['service'],
  { caller, params }: Pick<FastifyRequest, 'caller' | 'params'>,
  event: keyof typeof CHANGES,
  key?: Key,
): void {
  const { domain, group } = params as { domain: string; group?: string };
  logger.info({ event, by: caller!.prefix, domain, group, key: key?.prefix, scope: key?.scope }, CHANGES[event]);
}
