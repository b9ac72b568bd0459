import { type Command, Option } from 'commander';
import type { Group, ListedByOptions, MatchesOptions } from '../../library/api/group.js';
import type { Match } from '../../library/api/lists.js';
import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { terminalText } from '../../core/terminal-text.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf, outputFlag, sideFlag, wholeNumber } from '../flags.js';
import { printResult } from '../print-result.js';
import { matchLines, pairLines } from '../terminal/explanation.js';
import { tableLines } from '../terminal/table.js';
import { score } from '../terminal/words.js';
import { withGroup } from '../with-database.js';

/** Each match takes several lines, and the best should not scroll away. */
const TERMINAL_MATCHES = 10;

type Shown = [record: object, lines: string[]];

export function addShow(program: Command, context: Context): void {
  const command = program
    .command('show')
    .summary("Explain a node's list, or one pair.")
    .description(
      "Shows a node's list with each field's share of each score. With OTHER, says why that node is in the list, or is not.",
    )
    .argument('<GROUP>', 'The name of the group.')
    .argument('<ID>', 'The node whose list is meant.')
    .argument('[OTHER]', 'A possible partner.')
    .addOption(sideFlag('The side of ID.'))
    .option(
      '-n, --limit <N>',
      `Show this many matches. (default: all; ${TERMINAL_MATCHES} on a terminal)`,
      wholeNumber(1, LIMITS.topK),
    )
    .option('--offset <N>', 'Pass over this many matches.', wholeNumber(0, LIMITS.topK))
    .option(
      '--with <COLUMN>',
      'Show this column of each partner. It may be repeated.',
      (name: string, names: string[] | undefined) => [...(names ?? []), name],
    )
    .addOption(new Option('--listed-by', 'Show the nodes in whose lists ID stands.').conflicts('offset'))
    .addOption(outputFlag())
    .addHelpText('after', examples('show members m17', 'show members m17 m42', 'show mentoring m7 --side right -n 3'))
    .action(async (name: string, id: string, other: string | undefined) => {
      const flags = flagsOf<{ limit?: number; offset?: number; with?: string[]; listedBy?: boolean }>(command);
      const options = { side: flags.side, ...callOptions(context) };
      const isRead = process.stdout.isTTY && !flags.json && flags.output === undefined && flags.limit === undefined;
      const [record, lines] = await withGroup(command, name, context, async (group): Promise<Shown> => {
        const ofList = { ...options, limit: flags.limit, offset: flags.offset, with: flags.with };
        if (flags.listedBy && other !== undefined) throw listedByOfPair();
        if (flags.listedBy) return showListedBy(group, id, ofList);
        if (other === undefined) return showList(group, id, ofList, isRead ? TERMINAL_MATCHES : Infinity);
        const pair = await group.explain(id, other, options);
        return [pair, pairLines(pair)];
      });
      await printResult(context, flags, [record], lines);
    });
}

async function showList(group: Group, id: string, options: MatchesOptions, most: number): Promise<Shown> {
  const list = await group.matches(id, { ...options, explain: true });
  const { matches, pending } = list;
  if (matches.length === 0 && !pending && !options.offset) {
    const emptiness = await group.explainEmpty(id, options);
    return [{ ...list, emptiness }, [terminalText(emptiness.reason)]];
  }
  const blocks = matches.slice(0, most).map((match) => matchLines(id, match));
  if (matches.length > most)
    blocks.push([`These are the first ${most} of ${matches.length}. For all, add -n ${matches.length}.`]);
  if (pending)
    blocks.push([terminalText(`${id} is new or has changed since the last cycle. The next one makes its list.`)]);
  return [list, blocks.flatMap((block, i) => (i === 0 ? block : ['', ...block]))];
}

async function showListedBy(group: Group, id: string, options: ListedByOptions): Promise<Shown> {
  const listedBy: Match[] = [];
  let cursor: string | undefined;
  do {
    const page = await group.listedBy(id, { ...options, cursor, limit: options.limit ?? 1000 });
    listedBy.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor && options.limit === undefined);
  const columns = options.with ?? [];
  const rows = listedBy.map((match) => [
    match.referenceId,
    score(match.score),
    String(match.rank),
    ...columns.map((name) => match.values![name]),
  ]);
  const lines = tableLines(
    ['listed by', '>score', '>at rank', ...columns.map((name) => name.replace(/^>/, ' >'))],
    rows,
  );
  return [{ referenceId: id, listedBy }, rows.length > 0 ? lines : [terminalText(`${id} is in no list.`)]];
}

function listedByOfPair(): InputError {
  return new InputError({
    code: 'bad-argument',
    problem: '--listed-by is about one node.',
    fix: 'Leave out the second id.',
  });
}
