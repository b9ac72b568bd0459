// A form that is sent twice may reach a group in two imports, under two ids.
import { InputError } from '../../../core/errors.js';
import { inSlices, type Steps } from '../../../core/long-work/steps.js';
import { addressOf } from '../../../model/address.js';
import { areOwnAddresses } from '../../../model/people.js';
import type { Session } from '../../../store/connection/database.js';
import { findStoredIds } from '../../../store/stored-ids.js';
import { countAddresses, nodesAtAddresses } from '../../../store/stored-people.js';
import { normaliseCategory } from '../../../values/category.js';
import type { ImportOptions } from '../../api/group.js';
import type { Write } from './place-nodes.js';

const MOST_NAMED = 10;

interface Newcomer {
  id: string;
  address: string;
}

/** Settles the new nodes whose people are stored already, as `duplicates` says. Returns what is then to be written. */
export async function settleReturningPeople(
  session: Session,
  groupId: string,
  write: Write,
  { duplicates, onNote }: ImportOptions,
): Promise<Write> {
  const returning = await findReturning(session, groupId, write);
  if (returning.length === 0) return write;
  const { part, ids, places } = write;
  if (duplicates !== 'first' && duplicates !== 'last') throw refusal(part.name, returning);
  onNote?.({
    level: 'info',
    code: 'repeated-rows',
    message: `${part.name} repeats ${returning.length} of the stored people under new ids. The ${duplicates} is kept.`,
  });
  if (duplicates === 'last') {
    for (const { id, storedId } of returning) part.superseded.set(storedId, id);
    return write;
  }
  const dropped = new Set(returning.map(({ id }) => id));
  const kept = ids.flatMap((id, at) => (dropped.has(id) ? [] : at));
  return { ...write, ids: kept.map((at) => ids[at]), places: kept.map((at) => places?.[at] ?? at) };
}

async function findReturning(
  session: Session,
  groupId: string,
  write: Write,
): Promise<(Newcomer & { storedId: string })[]> {
  const { side, part, ids } = write;
  if (!part.person) return [];
  const stored = (await findStoredIds(session, groupId, ids, { anyCase: false }))[side];
  const newcomers = await inSlices(newcomersByPerson(write, stored));
  if (newcomers.size === 0) return [];

  const where = { groupId, side, column: part.person.address };
  const addresses = Array.from(newcomers.values(), ({ address }) => address);
  const returning = (await nodesAtAddresses(session, where, addresses, part.person.names)).flatMap((node) => {
    const newcomer = newcomers.get(personKey(node.address, node.names));
    const isSettled = stored.has(node.id) || part.superseded.has(node.id);
    return newcomer && !isSettled ? { ...newcomer, storedId: node.id } : [];
  });
  return returning.length > 0 && areOwnAddresses(await countAddresses(session, where)) ? returning : [];
}

function* newcomersByPerson(
  { part, ids, places }: Write,
  stored: { has(id: string): boolean },
): Steps<Map<string, Newcomer>> {
  const { address: column, names } = part.person!;
  const newcomers = new Map<string, Newcomer>();
  for (const [at, id] of ids.entries()) {
    yield;
    if (stored.has(id)) continue;
    const values = JSON.parse(part.metadataAt(places?.[at] ?? at)) as Record<string, string | undefined>;
    const address = addressOf(values[column] ?? '');
    if (address)
      newcomers.set(
        personKey(
          address,
          names.map((name) => values[name]),
        ),
        { id, address },
      );
  }
  return newcomers;
}

function personKey(address: string, names: (string | null | undefined)[]): string {
  return [address, ...names.map((name) => normaliseCategory(`${name ?? ''}`))].join('\n');
}

function refusal(table: string, returning: (Newcomer & { storedId: string })[]): InputError {
  const named = returning
    .slice(0, MOST_NAMED)
    .map(
      ({ id, storedId, address }) =>
        `${table}: ${JSON.stringify(id)} and the stored node ${JSON.stringify(storedId)} are one person, ${address}.`,
    );
  if (returning.length > MOST_NAMED) named.push(`There are ${returning.length - MOST_NAMED} more such cases.`);
  return new InputError({
    code: 'duplicate-person',
    problem: named.join('\n'),
    fix: 'Give the row the stored id, or say which of such duplicates to keep: the first, the last or all.',
  });
}
