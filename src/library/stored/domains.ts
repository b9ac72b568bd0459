import { InputError } from '../../core/errors.js';
import { type Scope, SCOPES } from '../../core/scopes.js';
import { createKey, listKeys, liveKeyFinder, revokeKey } from '../../store/api-keys.js';
import { getDomain, listDomains, putDomain, setDomainActive } from '../../store/domains.js';
import { dropDomain } from '../../store/drop-domain.js';
import type { Domains, Keys } from '../api/matchloom.js';
import type { Context } from './context.js';
import { forgetGroup } from './forget-group.js';
import { checkedName } from './names.js';

const named = (domain: string): string => checkedName('domain', domain);
const ifNamed = (domain?: string): string | undefined => (domain === undefined ? undefined : named(domain));

export function domainCalls(context: Context): Domains {
  const { database } = context;
  return {
    list: () => listDomains(database),
    get: async (name) => getDomain(database, named(name)),
    create: async (name, { active } = {}) => putDomain(database, named(name), active),
    pause: async (name) => setDomainActive(database, named(name), false),
    resume: async (name) => setDomainActive(database, named(name), true),
    drop: async (name) => dropDomain(database.for({ domain: name }), named(name), (id) => forgetGroup(context, id)),
  };
}

export function keyCalls({ database }: Context): Keys {
  return {
    create: async (domain, { scope = 'admin' } = {}) => createKey(database, named(domain), checkedScope(scope)),
    list: async (domain) => listKeys(database, ifNamed(domain)),
    revoke: async (key, { domain } = {}) => revokeKey(database, key, ifNamed(domain)),
    authenticate: liveKeyFinder(database.for({ reservedFor: 'keys' })),
  };
}

function checkedScope(scope: Scope): Scope {
  if (SCOPES.includes(scope)) return scope;
  throw new InputError({
    code: 'bad-argument',
    problem: `There is no scope ${JSON.stringify(scope)}.`,
    fix: 'Give "read", "write" or "admin".',
  });
}
