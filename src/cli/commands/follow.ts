import { type Command, InvalidArgumentError } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import type { FollowOptions, FollowReport, Watch } from '../../library/api/follows.js';
import { confirm } from '../confirm.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf, outputFlag, sideFlag } from '../flags.js';
import { printResult } from '../print-result.js';
import { count } from '../terminal/words.js';
import { withGroup } from '../with-database.js';

type FollowFlags = Pick<FollowOptions, 'id' | 'pairs' | 'oneWay' | 'watch'> & { print?: boolean };

export function addFollow(program: Command, context: Context): void {
  const command = program
    .command('follow')
    .summary("Keep nodes or exclusions equal to an application's table or view.")
    .description(
      "Keeps a side's nodes equal to the rows of a table or view in the same Postgres database, or exclusions equal to a table of pairs. It adds triggers to the table, and copies the rows that are there.",
    )
    .argument('<GROUP>', 'The name of the group.')
    .argument('<RELATION>', 'A table or view, such as users or app.profiles.')
    .option('--id <COLUMN>', "The column of the nodes' ids. Every other column is copied.")
    .addOption(sideFlag('The side of the nodes; with --pairs, that of FROM.'))
    .option(
      '--watch <TABLE:COLUMN>',
      "A table under the view, and its column that holds the node's id. Repeatable. Without a column, each write has every row compared.",
      (text, earlier?: Watch[]) => [...(earlier ?? []), watchOf(text)],
    )
    .option('--pairs <FROM,TO>', "Bar the ids in these two columns from each other's lists.", pairOf)
    .option('--one-way', "Hide TO from FROM's list alone.")
    .option('--print', "Print the SQL for the application's own migration, and change nothing.")
    .addOption(outputFlag())
    .option('-y, --yes', 'Do not ask before deleting most of the nodes that the side has.')
    .addHelpText(
      'after',
      examples(
        'follow members users --id id',
        'follow members profiles --id id --watch users:id --watch interests:user_id',
        'follow members likes --pairs from_id,to_id --one-way',
      ),
    )
    .action(async (name: string, relation: string) => {
      const flags = flagsOf<FollowFlags>(command);
      const { id, side, pairs, oneWay, watch } = flags;
      const options: FollowOptions = {
        id,
        side,
        pairs,
        oneWay,
        watch,
        ...callOptions(context),
        async confirm(loss) {
          const nodes = `${count(loss.deleting)} of the ${count(loss.of, `${loss.side} node`)}`;
          await confirm(`Following ${relation} would delete ${nodes}, which have no row in it.`, flags, context);
          return true;
        },
      };
      if (flags.print) {
        const sql = await withGroup(command, name, context, (group) => group.followSql(relation, options));
        return printResult(context, flags, [{ sql }], [sql.trimEnd()]);
      }
      const report = await withGroup(command, name, context, (group) => group.follow(relation, options));
      report.problems.forEach(context.onNote);
      await printResult(context, flags, [report], reportLines(name, report).map(terminalText));
    });
}

function reportLines(name: string, { relation, id, side, rows, columns, created }: FollowReport): string[] {
  return [
    `${name}: follows ${relation}, which gives ${count(rows, id === null ? 'exclusion' : `${side} node`)}.`,
    ...(columns.length > 0 ? [`Copied columns: ${columns.join(', ')}.`] : []),
    ...created.map(
      (made) =>
        `Created the function ${made.function}, and on ${made.table} the triggers ${made.triggers[0].replace(/[a-z]+$/, '*')}.`,
    ),
  ];
}

/** A separator within double quotes is part of a name. */
function split(text: string, separator: string): string[] {
  return text.split(new RegExp(`${separator}(?=(?:[^"]*"[^"]*")*[^"]*$)`));
}

function watchOf(text: string): Watch {
  const [table, columns, ...rest] = split(text, ':');
  if (rest.length > 0) throw new InvalidArgumentError('Put a name that holds a colon in double quotes.');
  return { table, columns: columns === undefined ? [] : split(columns, ',') };
}

function pairOf(text: string): string[] {
  const columns = split(text, ',').map((column) => column.trim());
  if (columns.length === 2) return columns;
  throw new InvalidArgumentError('It must be two columns with a comma between, such as from_id,to_id.');
}
