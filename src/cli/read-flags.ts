import { type Command, Option } from 'commander';
import type { ReadOptions } from '../core/read-options.js';

/** `sides` is how many tables of nodes the command may take. */
export function addReadFlags(command: Command, sides: 1 | 2 = 2): Command {
  const flags = [
    new Option('--encoding <NAME>', 'The encoding of files that are not UTF-8, such as windows-1251.'),
    new Option('--header <yes|no>', 'Whether the first row holds the names of the columns.').choices(['yes', 'no']),
    new Option('--sheet <NAME>', 'The sheet of a workbook.'),
  ];
  if (sides === 2) flags.push(new Option('--right-sheet <NAME>', 'The sheet of the right side; needs no second file.'));
  for (const flag of flags) command.addOption(flag.helpGroup('Reading files:'));
  return command;
}

export function readOptionsOf(command: Command): ReadOptions {
  const { encoding, header, sheet, rightSheet } = command.opts<Partial<Record<keyof ReadOptions, string>>>();
  return { encoding, header: header === undefined ? undefined : header === 'yes', sheet, rightSheet };
}
