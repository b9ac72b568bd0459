import { openCycleParts } from '../cycle/parts.js';
import { resolveSettings, type Settings } from '../core/settings.js';
import type { Database } from '../store/connection/database.js';
import { checkReady, openDatabase } from '../store/open-database.js';
import type { DomainOption, Matchloom, ScopeOptions } from './api/matchloom.js';
import type { Context } from './stored/context.js';
import { cycleDomain } from './stored/cycles.js';
import { domainCalls, keyCalls } from './stored/domains.js';
import { PartnerIds } from '../store/partner-ids.js';
import { FitCache } from './stored/fit-cache.js';
import { storedGroup } from './stored/group.js';
import { checkedName } from './stored/names.js';
import { statusesOf } from './stored/read/status.js';

const DEFAULT_DOMAIN = 'default';

export async function openMatchloom(given?: Partial<Settings>): Promise<Matchloom> {
  const settings = resolveSettings(given);
  const database = await openDatabase(settings);
  const context: Context = {
    settings,
    database,
    parts: openCycleParts(database, settings),
    fits: new FitCache(),
    partnerIds: new PartnerIds(),
  };
  const scoped = (options?: ScopeOptions): Database =>
    database.for({ domain: domainOf(options), signal: options?.signal });
  let closing: Promise<void> | undefined;

  return {
    group: (name, options) =>
      storedGroup({
        ...context,
        database: scoped(options),
        name: { domain: domainOf(options), name: checkedName('group', name) },
      }),
    groups: async (options) => statusesOf({ ...context, database: scoped(options) }, domainOf(options)),
    cycleAll: (options = {}) => cycleDomain(context, domainOf(options), options),
    async *dump(options) {
      const { dumpGroups } = await import('./stored/dump/dump.js');
      yield* dumpGroups({ ...context, database: scoped(options) }, { domain: domainOf(options) });
    },
    async load(dump, options) {
      const { loadDump } = await import('./stored/dump/load.js');
      return loadDump({ ...context, database: scoped(options) }, dump, { ...options, domain: domainOf(options) });
    },
    domains: domainCalls(context),
    keys: keyCalls(context),
    checkReady: () => checkReady(database),
    // Loaded late, so that other commands load no job engine.
    openService: async (options) => (await import('./service.js')).openService(context, options),
    close: () => (closing ??= database.close()),
  };
}

function domainOf({ domain = DEFAULT_DOMAIN }: DomainOption = {}): string {
  return checkedName('domain', domain);
}
