import { LRUCache } from 'lru-cache';
import type { FittedModel } from '../../model/fit.js';
import type { Session } from '../../store/connection/database.js';
import { type GroupRow, readFittedText } from '../../store/groups.js';

/** Of the fits as JSON. */
const MOST_CHARACTERS = 32 * 2 ** 20;

/** The fits last used. With text fields one may take megabytes, too many to fetch for each explanation. */
export class FitCache {
  private readonly byHash = new LRUCache<string, FittedModel>({ maxSize: MOST_CHARACTERS });

  cached(fitHash: string): FittedModel | undefined {
    return this.byHash.get(fitHash);
  }

  /** Undefined before the first cycle. `group` must have been read in the session's repeatable-read transaction. */
  async of(session: Session, { id, fitHash }: GroupRow): Promise<FittedModel | undefined> {
    if (fitHash === null) return undefined;
    const known = this.byHash.get(fitHash);
    if (known) return known;
    const text = await readFittedText(session, id);
    const fitted = JSON.parse(text) as FittedModel;
    this.byHash.set(fitHash, fitted, { size: text.length });
    return fitted;
  }
}
