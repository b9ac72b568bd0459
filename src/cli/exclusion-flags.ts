import { type Command, InvalidArgumentError, Option } from 'commander';
import { HIDDEN_FROM } from '../core/exclusion.js';

/** Both give the flag `hiddenFrom`. */
export function addDirectionFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--one-way', "Hide the second id of each excluded pair from the first one's list alone.").implies({
        hiddenFrom: 'reference',
      }),
    )
    .addOption(
      new Option(
        '--hidden-from <WHOM>',
        'Whose list loses the other: reference is the first id. (default: both)',
      ).choices(HIDDEN_FROM),
    );
}

/** A date is its midnight in UTC. A time needs its zone, since the server's may not be the user's. */
export function time(text: string): Date {
  const [, day] = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/.exec(text) ?? [];
  // Date would take 30 February for a day in March.
  if (day && new Date(day).toJSON()?.startsWith(day) && new Date(text).toJSON()) return new Date(text);
  throw new InvalidArgumentError(
    'It must be a date, or a time with its zone, such as 2030-01-31 or 2030-01-31T09:00Z.',
  );
}
