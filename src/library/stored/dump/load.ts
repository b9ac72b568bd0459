import { InputError } from '../../../core/errors.js';
import { fileBytes, gunzipped, inChunks, peek } from '../../../files/read/byte-stream.js';
import { parseModel } from '../../../model/schema.js';
import type { Session } from '../../../store/connection/database.js';
import { sqlState } from '../../../store/connection/faults.js';
import { damagedDump, unframe } from '../../../store/dump/frame.js';
import { GroupLoad } from '../../../store/dump/group-load.js';
import { type DumpItem, dumpItems } from '../../../store/dump/read-lines.js';
import { Spool } from '../../../store/spool.js';
import type { DumpSource, LoadOptions, LoadReport } from '../../api/dumps.js';
import type { Context } from '../context.js';
import { checkedName } from '../names.js';

type Options = LoadOptions & { domain: string };

/** The dump is checked whole before the database is touched, so a slow source holds no connection. */
export async function loadDump(
  { database, settings }: Context,
  source: DumpSource,
  options: Options,
): Promise<LoadReport[]> {
  if (options.as !== undefined) checkedName('group', options.as);
  const name = typeof source === 'string' && source !== '-' ? source : 'The dump';
  const spool = new Spool(settings.data);
  try {
    await unframe(name, bytesOf(name, source, options), spool);
    return await database.transaction((session) => storeItems(session, dumpItems(spool.pages()), options));
  } catch (error) {
    // A value of the wrong type, or one that breaks a constraint.
    const isBadLine = error instanceof SyntaxError || /^2[23]/.test(sqlState(error) ?? '');
    throw isBadLine ? damagedDump(name, (error as Error).message, error) : error;
  } finally {
    await spool.close();
  }
}

async function* bytesOf(name: string, source: DumpSource, options: Options): AsyncGenerator<Buffer> {
  if (typeof source !== 'string' && !(source instanceof Uint8Array) && !source?.[Symbol.asyncIterator]) {
    const problem = 'The dump is neither a path, nor bytes, nor a stream of bytes.';
    throw new InputError({ code: 'bad-argument', problem, fix: 'Give the path of its file.' });
  }
  const { head, bytes } = await peek(
    typeof source === 'string' ? fileBytes(source, options) : inChunks(source, options),
  );
  yield* head[0] === 0x1f && head[1] === 0x8b ? gunzipped(name, bytes) : bytes;
}

async function storeItems(
  session: Session,
  items: AsyncIterable<DumpItem>,
  { domain, as, onProgress }: Options,
): Promise<LoadReport[]> {
  const loads: GroupLoad[] = [];
  let done = 0;
  for await (const item of items) {
    const load = loads.at(-1);
    if (item.type === 'group') {
      if (load && as !== undefined) throw severalGroups();
      await load?.finish();
      const name = checkedName('group', as ?? item.name);
      parseModel(item.model, `the model of ${JSON.stringify(item.name)}`);
      loads.push(await GroupLoad.begin(session, { domain, name }, item));
    } else if (!load) throw new SyntaxError('it has lines before its first group');
    else if (item.type === 'fit') await load.addFit(item);
    else if (item.type === 'assignment') await load.addAssignment(item);
    else {
      await load.addRows(item.of, item.lines);
      onProgress?.({ stage: 'save', done: (done += item.lines.length) });
    }
  }
  await loads.at(-1)?.finish();
  return loads.map(({ group, counts, hasFit }) => ({ name: group.name, ...counts, hasFit }));
}

function severalGroups(): InputError {
  return new InputError({
    code: 'bad-argument',
    problem: 'The dump holds several groups, so one name cannot serve. Nothing was stored.',
    fix: 'Load them under their own names, in another domain if need be, or dump one group alone.',
  });
}
