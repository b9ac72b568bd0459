import type { Exclusion } from '../../core/exclusion.js';
import { collect, inSlices } from '../../core/long-work/steps.js';
import { BIT_OF, HIDDEN_FROM_OF_BITS } from '../barred.js';
import { CopyReader } from '../connection/binary-copy.js';
import type { Session } from '../connection/database.js';
import { type Moment, valueAt } from './fetch-taken.js';
import type { GroupState } from './group-state.js';

const ID_COLUMN = { reference: 'reference_id', matched: 'matched_reference_id' } as const;

/**
 * Those that cycles have taken, or only those of some lists: by the end of the pair at which their owners stand, the
 * owners' keys. They are unpacked as they are iterated, once.
 */
export function fetchExclusions(
  session: Session,
  state: GroupState,
  moment: Moment,
  owners?: Record<keyof typeof ID_COLUMN, Int32Array>,
): Promise<Iterable<Exclusion>> {
  const bits = valueAt(state, moment, 'barred');
  const ofGroup = `from matchloom.taken_exclusions where first_slot = ${state.firstSlot}`;
  if (!owners) return fetchBarred(session, `select reference_id, matched_reference_id, ${bits} as bits ${ofGroup}`);
  const ofOwners = (end: keyof typeof ID_COLUMN): string => `
    select x.* from unnest('{${owners[end].join()}}'::integer[]) key
    cross join lateral (select group_id, reference_id from matchloom.taken_nodes where slot = ${state.firstSlot} + key offset 0) owner
    cross join lateral (
      select reference_id, matched_reference_id, ${bits} & ${BIT_OF[end]} as bits from matchloom.taken_exclusions
      where (group_id, ${ID_COLUMN[end]}) = (owner.group_id, owner.reference_id) offset 0) x
    where (select true ${ofGroup} order by revision limit 1)`;
  return fetchBarred(session, `${ofOwners('reference')} union all ${ofOwners('matched')}`);
}

/** The pairs that the claim bars otherwise than the published lists do, each with the lists in which it differs. */
export async function fetchChangedExclusions(session: Session, state: GroupState): Promise<Exclusion[]> {
  const select = `
    select reference_id, matched_reference_id, barred # published_barred as bits from matchloom.taken_exclusions
    where first_slot = ${state.firstSlot} and revision > ${state.publishedRevision}`;
  return inSlices(collect(await fetchBarred(session, select)));
}

async function fetchBarred(session: Session, select: string): Promise<Iterable<Exclusion>> {
  const reader = new CopyReader(
    await session.copyOut(
      `select reference_id, matched_reference_id, bits::integer from (${select}) pairs where bits <> 0`,
    ),
  );
  return (function* () {
    while (reader.nextRow()) yield [reader.text(), reader.text(), HIDDEN_FROM_OF_BITS[reader.integer()]] as const;
  })();
}
