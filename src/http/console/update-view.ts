import { cellText } from '../../core/cell.js';
import { cellsFromObject } from '../../core/json-cells.js';
import { NodeTable, type Side } from '../../core/node-table.js';
import type { Note } from '../../core/notes.js';
import type { ImportPreview, NodeChange } from '../../library/api/imports.js';
import { namingBy } from '../../library/stored/read/node-names.js';
import type { PersonChange, UpdateView } from './views.js';

const SAMPLE_NODES = 200;
const MOST_ANSWERS = 20;
const LONGEST_ANSWER = 300;

/** Who would join, change and leave, by name. */
export function updateView({ changes, added, updated, deleted, unchanged }: ImportPreview, notes: Note[]): UpdateView {
  const ofSide = (side: Side): PersonChange[] => peopleIn(changes.filter((change) => change.side === side));
  return { added, updated, deleted, unchanged, notes, people: [...ofSide('left'), ...ofSide('right')] };
}

function peopleIn(changes: NodeChange[]): PersonChange[] {
  const sample = new NodeTable();
  for (const { referenceId, before, after } of changes.slice(0, SAMPLE_NODES)) {
    sample.put(referenceId, cellsFromObject(after ?? before!));
  }
  const { nameOf } = namingBy(sample);
  return changes.map(({ side, referenceId: id, change, columns, before, after }) => {
    const [old, now] = [cellsFromObject(before ?? {}), cellsFromObject(after ?? {})];
    const answers = columns.slice(0, MOST_ANSWERS).map((column) => {
      const [was, is] = [old, now].map((cells) => cellText(cells.get(column) ?? '').slice(0, LONGEST_ANSWER));
      return { column, before: was, after: is };
    });
    return { side, id, name: nameOf(after ? now : old) || id, change, answers };
  });
}
