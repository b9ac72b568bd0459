import { columnKey } from '../../../core/column-name.js';
import type { NoteCode } from '../../../core/codes/codes.js';
import type { Note } from '../../../core/notes.js';
import { namedColumns } from '../../../model/model-columns.js';
import type { Session } from '../../../store/connection/database.js';
import { unwatchedTables } from '../../../store/follow/catalog.js';
import { idleTriggers, type RowFault, type StoredFollow } from '../../../store/follow/follows.js';
import type { Trigger } from '../../../store/follow/script.js';
import { type GroupRow, readInference } from '../../../store/groups.js';
import type { Follow } from '../../api/follows.js';

const FOLLOW_AGAIN = 'Bring it back, or unfollow and follow again with the names of today.';

const ROW_FAULTS: Record<RowFault, [what: string, fix: string]> = {
  'blank-id': ['have no id', 'Give them one, or follow a view without them.'],
  'long-id': ['have an id of over 512 bytes', 'Follow a view with a shorter id.'],
  'repeated-id': ['share their id', 'Give each id one row. In a view, aggregate the rows that a join repeats.'],
  'too-large': ['are over 1 MiB as JSON', 'Follow a view without the large columns.'],
  'other-side': ['have the role of the other side', 'Follow a view that has only the rows of this side.'],
  unreadable: ['raise an error when they are read', 'Select one to see the error, and correct the row or the view.'],
};

export async function describeFollow(session: Session, group: GroupRow, follow: StoredFollow): Promise<Follow> {
  const [source, ...watched] = follow.relations;
  const columnsOf = ({ keyColumns, givenColumns }: typeof source): string[] =>
    keyColumns.map((name, at) => name ?? givenColumns[at]);
  const key = columnsOf(source);
  return {
    relation: source.name,
    side: follow.side,
    id: key.length === 1 ? key[0] : null,
    pairs: key.length === 2 ? key : null,
    oneWay: follow.isOneWay,
    watch: follow.isTable ? [] : watched.map((table) => ({ table: table.name, columns: columnsOf(table) })),
    problems: [
      ...brokenParts(follow),
      ...(await unseenWrites(session, follow)),
      ...(await lostColumns(session, group, follow)),
      ...rejectedRows(follow),
    ],
  };
}

function brokenParts({ relations, isTable, failure }: StoredFollow): Note[] {
  const gone = relations.slice(0, isTable ? 1 : undefined).flatMap(({ oid, name, keyColumns, givenColumns }) => {
    if (oid === null) return `${name} no longer exists.`;
    return givenColumns.filter((_, at) => !keyColumns[at]).map((column) => `${name} has lost its column "${column}".`);
  });
  if (gone.length > 0) return gone.map((message) => warning('follow-broken', message, FOLLOW_AGAIN));
  if (failure === null) return [];
  const fix = "Mend that, so that matchloom's role can select every row. The next cycle then compares them all.";
  return [warning('follow-broken', `${relations[0].name} could not be read: ${failure}.`, fix)];
}

async function unseenWrites(session: Session, follow: StoredFollow): Promise<Note[]> {
  const [source, ...watched] = follow.relations;
  const { missing, disabled } = await idleTriggers(session, follow);
  const oids = watched.flatMap(({ oid }) => oid ?? []);
  const unwatched = source.oid === null ? [] : await unwatchedTables(session, source.oid, oids);
  const tablesOf = (triggers: Trigger[]): string[] => [...new Set(triggers.map(({ table }) => table.sqlName))];
  const isNewPartition = (name: string): boolean =>
    missing.every(({ table }) => table.sqlName !== name || table.parent !== null);
  return [
    ...tablesOf(missing).map((table) =>
      warning(
        'triggers-missing',
        isNewPartition(table)
          ? `${table} has no triggers of its own yet, so its rows are followed more slowly, if at all.`
          : `${table} has lost its triggers, so its writes are not followed.`,
        "Run a full cycle, which makes them if matchloom's role has TRIGGER on the table. Or follow it again.",
      ),
    ),
    ...tablesOf(disabled).map((table) =>
      warning(
        'triggers-disabled',
        `The triggers of ${table} are disabled, so its writes are not followed.`,
        'Enable them. The next cycle then compares every row.',
      ),
    ),
    ...unwatched.map(({ sqlName }) =>
      warning(
        'table-unwatched',
        `${source.name} reads ${sqlName}, whose writes are not followed.`,
        'Follow it again, watching that table too, or run a full cycle after such writes.',
      ),
    ),
  ];
}

async function lostColumns(session: Session, group: GroupRow, follow: StoredFollow): Promise<Note[]> {
  const [source] = follow.relations;
  if (follow.lostColumns.length === 0 || source.keyColumns.length === 2) return [];
  const fields = group.model.fields ?? (await readInference(session, group.id))?.fields;
  const read = new Set(namedColumns({ ...group.model, fields }).map(columnKey));
  return follow.lostColumns
    .filter((column) => read.has(columnKey(column)))
    .map((column) =>
      warning(
        'column-lacking',
        `${source.name} has lost its column "${column}", which the model reads. It counts as blank.`,
        'Give the model the new name, or refit a model that was inferred.',
      ),
    );
}

function rejectedRows({ relations: [source], rejected }: StoredFollow): Note[] {
  return rejected.map(({ fault, rows, examples }) => {
    const [what, fix] = ROW_FAULTS[fault];
    const more = rows > examples.length ? `, and ${(rows - examples.length).toLocaleString('en')} more` : '';
    const ids = fault === 'blank-id' ? '' : `: ${examples.map((id) => JSON.stringify(id)).join(', ')}${more}`;
    return warning('rows-not-followed', `Rows of ${source.name} that ${what} are not followed${ids}.`, fix);
  });
}

function warning(code: NoteCode, message: string, fix: string): Note {
  return { level: 'warning', code, message, fix };
}
