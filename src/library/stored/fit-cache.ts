import type { FittedModel } from '../../model/fit.js';
import type { Session } from '../../store/connection/database.js';
import { type GroupRow, readFittedText } from '../../store/groups.js';

const MOST_FITS = 16;

/** The fits last used. With text fields one may take megabytes, too many to fetch for each explanation. */
export class FitCache {
  private readonly byHash = new Map<string, FittedModel>();

  /** Undefined before the first cycle. `group` must have been read in the session's repeatable-read transaction. */
  async of(session: Session, { id, fitHash }: GroupRow): Promise<FittedModel | undefined> {
    if (fitHash === null) return undefined;
    const fitted = this.byHash.get(fitHash) ?? (JSON.parse(await readFittedText(session, id)) as FittedModel);
    this.byHash.delete(fitHash);
    this.byHash.set(fitHash, fitted);
    if (this.byHash.size > MOST_FITS) this.byHash.delete(this.byHash.keys().next().value!);
    return fitted;
  }
}
