import type { Command } from 'commander';
import { InputError } from '../../core/errors.js';
import type { Follow } from '../../library/api/follows.js';
import type { Group } from '../../library/api/group.js';
import type { GroupStatus } from '../../library/api/records.js';
import { adviceFor } from '../advice.js';
import { callOptions, type Context } from '../context.js';
import { examples, type Flags, flagsOf, outputFlag, sideFlag } from '../flags.js';
import { reportNoGroups } from '../no-groups.js';
import { printResult } from '../print-result.js';
import { cycleTable } from '../terminal/cycle-text.js';
import { summaryRows } from '../terminal/summary.js';
import { tableLines } from '../terminal/table.js';
import { count, moment, percent } from '../terminal/words.js';
import { withDatabase, withGroup } from '../with-database.js';

const RECENT_CYCLES = 5;

export function addStatus(program: Command, context: Context): void {
  const command = program
    .command('status')
    .summary('Show nodes, pending changes, cycles, recall and exposure.')
    .description('Shows how fresh each group is. For one group, also its last cycles and how its lists turned out.')
    .argument('[GROUP]', 'The name of the group.')
    .addOption(sideFlag('Whose lists to sum up.'))
    .option('--all-domains', 'List the groups of every domain.')
    .addOption(outputFlag())
    .addHelpText('after', examples('status', 'status --all-domains', 'status mentoring --json'))
    .action((name: string | undefined, { allDomains }: { allDomains?: boolean }) => {
      if (name === undefined) return printGroups(command, context);
      if (allDomains) {
        const problem = '--all-domains lists every group, so it takes no name.';
        throw new InputError({ code: 'bad-argument', problem, fix: "Name the group's domain with --domain." });
      }
      return withGroup(command, name, context, (group) => printGroup(group, flagsOf(command), context));
    });
}

export async function printGroups(command: Command, context: Context): Promise<void> {
  const flags = flagsOf<{ allDomains?: boolean }>(command);
  const groups = await withDatabase(command, async (matchloom) => {
    const domains = flags.allDomains ? (await matchloom.domains.list()).map(({ name }) => name) : [flags.domain];
    const found: GroupStatus[] = [];
    for (const domain of domains) found.push(...(await matchloom.groups({ domain, signal: context.signal })));
    if (found.length === 0) await reportNoGroups(matchloom, domains[0], context);
    return found;
  });
  const rows = groups.map((group) => [
    ...(flags.allDomains ? [group.domain] : []),
    group.name,
    nodesOf(group),
    count(group.pendingChanges),
    freshnessOf(group),
    recallOf(group),
    moment(group.publishedAt),
  ]);
  await printResult(
    context,
    flags,
    groups,
    tableLines(
      [...(flags.allDomains ? ['domain'] : []), 'group', '>nodes', '>pending', 'lists', '>recall', 'published'],
      rows,
    ),
  );
}

async function printGroup(group: Group, flags: Flags, context: Context): Promise<void> {
  const status = await group.status();
  const { items: cycles } = await group.cycles({ limit: RECENT_CYCLES });
  const summary = status.publishedAt && (await group.summary({ side: flags.side, ...callOptions(context) }));
  const since = status.pendingSince ? `, since ${moment(status.pendingSince)}` : '';
  const facts = [
    ['Group', `${status.name}, in the domain ${status.domain}${status.matchType ? `; ${status.matchType}` : ''}`],
    ['Nodes', nodesOf(status)],
    ['Exclusions', count(status.exclusions)],
    ...status.follows.flatMap(followRows),
    ['Pending changes', count(status.pendingChanges) + since],
    ['Pending erasures', status.pendingErasures > 0 ? count(status.pendingErasures) : ''],
    ['Lists', freshnessOf(status)],
    ['Published', moment(status.publishedAt)],
    ['Due', status.dueAt ? `${moment(status.dueAt)}, when an exclusion expires or derived values move` : ''],
    ['Recall', recallOf(status)],
    ['Matches', summary ? count(summary.matches) : ''],
    ...(summary ? summaryRows(summary) : []),
  ].filter(([, fact]) => fact !== '');
  const lines = [...tableLines(['', ''], facts), ...(cycles.length > 0 ? ['', ...cycleTable(cycles)] : [])];
  await printResult(context, flags, [{ ...status, cycles, summary }], lines);
}

function followRows({ relation, side, id, pairs, oneWay, problems }: Follow): string[][] {
  const as = id === null ? `${oneWay ? 'one-way ' : ''}pairs of ${pairs!.join(' and ')}` : `${side} nodes by ${id}`;
  return [
    ['Follows', `${relation}: ${as}`],
    ...problems.flatMap((problem) => [
      ['  Problem', problem.message],
      ['  Fix', adviceFor(problem) ?? ''],
    ]),
  ];
}

function nodesOf({ nodes: { left, right } }: GroupStatus): string {
  return right === 0 ? count(left) : `${count(left)} left, ${count(right)} right`;
}

function freshnessOf({ fresh, publishedAt, lastCycle, follows }: GroupStatus): string {
  if (lastCycle?.status === 'running') return 'a cycle is running';
  if (lastCycle?.status === 'failed') return 'the last cycle failed';
  if (publishedAt === null) return 'none yet';
  if (follows.some(({ problems }) => problems.length > 0))
    return `${fresh ? 'up to date' : 'need a cycle'}, but not all is followed`;
  return fresh ? 'up to date' : 'need a cycle';
}

function recallOf({ recall }: GroupStatus): string {
  return recall === null ? '' : percent(recall);
}
