import { type Command, InvalidArgumentError, Option } from 'commander';
import { LIMITS } from '../core/limits.js';
import type { AssignChoices } from '../library/api/assignment.js';

export interface AssignFlags extends AssignChoices {
  keep?: string;
}

export function addAssignFlags(command: Command): Command {
  const flags = [
    capacityFlag('--left-max', 'The partners of each left node. (default: 1)', LIMITS.leftMax),
    capacityFlag('--right-max', 'The most partners of each right node. (default: an even share)'),
    capacityFlag('--right-min', 'The fewest partners that a right node should get. (default: 0)'),
    new Option(
      '--goal <GOAL>',
      'The greatest sum of scores, the highest lowest score, or no two who would rather have each other. (default: total)',
    ).choices(['total', 'fair', 'stable']),
    new Option(
      '--odd <WHAT>',
      'Within one side, what becomes of a node that is left over. (default: unplaced)',
    ).choices(['unplaced', 'trio']),
    new Option('--keep <PAIRS>', 'A table of pairs that stand, whatever they score: a left id, then a right id.'),
    new Option('--override-rules', 'Keep a pair though it is excluded or breaks a rule.'),
  ];
  for (const flag of flags) command.addOption(flag.helpGroup('Assigning:'));
  return command;
}

export function assignChoicesOf(flags: AssignFlags): AssignChoices {
  const { leftMax, rightMax, rightMin, goal, odd, keep, overrideRules, keepCurrent, round } = flags;
  return { leftMax, rightMax, rightMin, goal, odd, keep, overrideRules, keepCurrent, round };
}

function capacityFlag(name: string, description: string, most: number = LIMITS.nodesPerGroup): Option {
  return new Option(`${name} <N|COLUMN>`, description).argParser((text) => {
    if (!/^\s*[-+]?[\d.,]*\s*$/.test(text)) return text;
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 0 to ${most}, or the name of a column.`);
  });
}
