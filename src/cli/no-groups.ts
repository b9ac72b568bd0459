import { noSuchDomain } from '../core/no-such-domain.js';
import type { Matchloom } from '../library/api/matchloom.js';
import type { Context } from './context.js';

/** A mistyped domain must not pass for one with nothing to do. */
export async function reportNoGroups(
  matchloom: Matchloom,
  named: string | undefined,
  { messages }: Context,
): Promise<void> {
  const domain = named ?? 'default';
  const exists = domain === 'default' || (await matchloom.domains.list()).some(({ name }) => name === domain);
  if (!exists) throw noSuchDomain(domain);
  messages.say('There are no groups. `matchloom import` makes one.');
}
