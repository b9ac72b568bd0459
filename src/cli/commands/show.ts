import type { Command } from 'commander';
import type { Group, ListOptions } from '../../library/api/group.js';
import { LIMITS } from '../../core/limits.js';
import { terminalText } from '../../core/terminal-text.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf, outputFlag, sideFlag, wholeNumber } from '../flags.js';
import { printResult } from '../print-result.js';
import { matchLines, pairLines } from '../terminal/explanation.js';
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
    .addOption(outputFlag())
    .addHelpText('after', examples('show members m17', 'show members m17 m42', 'show mentoring m7 --side right -n 3'))
    .action(async (name: string, id: string, other: string | undefined) => {
      const flags = flagsOf<{ limit?: number }>(command);
      const options = { side: flags.side, ...callOptions(context) };
      const isRead = process.stdout.isTTY && !flags.json && flags.output === undefined && flags.limit === undefined;
      const [record, lines] = await withGroup(command, name, context, async (group): Promise<Shown> => {
        if (other === undefined)
          return showList(group, id, { ...options, limit: flags.limit }, isRead ? TERMINAL_MATCHES : Infinity);
        const pair = await group.explain(id, other, options);
        return [pair, pairLines(pair)];
      });
      await printResult(context, flags, [record], lines);
    });
}

async function showList(group: Group, id: string, options: ListOptions, most: number): Promise<Shown> {
  const list = await group.matches(id, { ...options, explain: true });
  const { matches, pending } = list;
  if (matches.length === 0 && !pending) {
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
