import type { CycleParts } from '../../cycle/parts.js';
import type { Settings } from '../../core/settings.js';
import type { Database } from '../../store/connection/database.js';
import type { GroupName } from '../../store/groups.js';
import type { PartnerIds } from '../../store/partner-ids.js';
import type { FitCache } from './fit-cache.js';

/** What one `open` holds. */
export interface Context {
  readonly settings: Settings;
  readonly database: Database;
  readonly parts: CycleParts;
  readonly fits: FitCache;
  readonly partnerIds: PartnerIds;
}

/** The group that a call is about. It is looked up by each call, since it may be dropped and made again. */
export interface Target extends Context {
  readonly name: GroupName;
}
