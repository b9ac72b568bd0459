import { cellText } from '../../../core/cell.js';
import { cellsFromJson } from '../../../core/json-cells.js';
import type { Session } from '../../../store/connection/database.js';
import { getGroup, type GroupName } from '../../../store/groups.js';
import { type NodeValues, readOwnChanges, readValues } from '../../../store/own-changes.js';
import type { ImportPreview, NodeChange } from '../../api/imports.js';
import type { ImportReport } from '../../api/records.js';

const MOST_OF_A_KIND = 1000;
const KINDS: NodeChange['change'][] = ['added', 'updated', 'deleted'];

/** Makes the very writes of an import and takes them back, so that what it foretells cannot differ from what is done. */
export async function dryRun(
  session: Session,
  name: GroupName,
  write: () => Promise<ImportReport>,
): Promise<ImportPreview> {
  await session.query('savepoint dry_run');
  const report = await write();
  const { id } = await getGroup(session, name);
  const after = await readValues(session, id, await readOwnChanges(session, id, MOST_OF_A_KIND));
  await session.query('rollback to savepoint dry_run');
  const before = await readValues(session, id, after);

  const changes = before.flatMap((node, at) => changeOf(node, after[at].metadataJson) ?? []);
  const ofKind = (kind: NodeChange['change']): NodeChange[] => changes.filter(({ change }) => change === kind);
  return { ...report, changes: KINDS.flatMap(ofKind) };
}

function changeOf(
  { side, referenceId, metadataJson: before }: NodeValues,
  after: string | null,
): NodeChange | undefined {
  if (before === after) return undefined;
  const parsed = (json: string | null): NodeChange['before'] => JSON.parse(json ?? 'null') as NodeChange['before'];
  return {
    side,
    referenceId,
    change: before === null ? 'added' : after === null ? 'deleted' : 'updated',
    columns: before === null || after === null ? [] : differingColumns(before, after),
    before: parsed(before),
    after: parsed(after),
  };
}

function differingColumns(before: string, after: string): string[] {
  const [old, now] = [cellsFromJson(before), cellsFromJson(after)];
  const columns = new Set([...old.keys(), ...now.keys()]);
  return [...columns].filter((name) => cellText(old.get(name) ?? '') !== cellText(now.get(name) ?? '')).sort();
}
