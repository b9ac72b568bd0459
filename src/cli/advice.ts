import type { Advice } from '../core/codes/codes.js';

/** For the codes to which a flag or a command is the remedy. */
const ADVICE: Advice = {
  'ambiguous-spelling':
    'Say which it is in the model: "order": "dmy" or "mdy" for dates, "decimal": "." or "," for numbers. If you have no model yet, `matchloom model FILE` prints one with a place for the answer.',
  'bad-data-directory': 'Name a directory that you can write to with --data.',
  'bad-encoding': 'Name its encoding with --encoding, or save it as UTF-8.',
  'bad-model': 'Correct the model. `matchloom model FILE` prints a valid one to start from.',
  'cannot-listen': 'Choose another --port, or a --host that is an address of this machine.',
  'capacity-unused': 'If it does, name it with --right-max.',
  'chunk-failed': 'If it ran out of time or memory, lower --chunk-size or --threads, or raise --chunk-timeout.',
  'cycle-stalled': 'Look for a database that hangs or a lock that is held for long, or raise --stall-timeout.',
  'database-in-use':
    'Wait for it to end. If it is `matchloom serve`, use its HTTP API or console. To share a database among processes, use a Postgres server, with --database-url.',
  'database-unreachable': 'Check that the server is running, and that --database-url names it.',
  'duplicate-id':
    'Remove one of them, keep one with --duplicates first or last, or name a column of unique values with --id.',
  'duplicate-person': 'Say which to keep with --duplicates first or last, or keep both with --duplicates keep.',
  'encoding-detected': 'If that is misread, name the encoding with --encoding.',
  'formula-guarded': '--verbatim leaves it as it is.',
  'group-exists': 'Choose another name, or change its model with `matchloom group set GROUP --model FILE`.',
  'header-unclear': 'If it holds values, add --header no. If it names the columns, add --header yes.',
  'id-column-chosen': 'To choose a column, use --id, and --right-id if the right side names it otherwise.',
  'id-column-lacking': 'Add that column. If the ids are now in another, name it with --id.',
  'id-column-needed': 'Name a column of unique values with --id, or replace those nodes with --replace.',
  'kept-pair-barred': 'Remove the pair, or keep it all the same with --override-rules.',
  'lease-lost': 'Nothing is lost. See `matchloom status` for the cycle that took over.',
  'login-refused': 'Check the user, the password and the name of the database in --database-url.',
  'new-columns': 'To score them, run `matchloom cycle --refit`.',
  'no-such-domain':
    '`matchloom domain list` shows the domains. One is made when `import` or `key create` first names it.',
  'no-such-group':
    '`matchloom group list` shows the groups, and `matchloom import` or `matchloom group create` makes one.',
  'no-such-key': 'Give the key itself, or its id or prefix from `matchloom key list`.',
  'not-confirmed': 'To go ahead, run it again with --yes.',
  'sensitive-left-out':
    'To use such a column, run `matchloom model FILE -o model.json`, add it as a field or a rule, and pass that to --model.',
  'sheet-chosen': 'To read another, name it with --sheet. To match two, add --right-sheet.',
  'sides-swapped': 'If these are the lists of the other side, name it with --side.',
  'too-many-list-rows': 'Make shorter lists, with -k.',
  'too-many-sheet-rows': 'Ask for shorter lists with -k, or write CSV.',
  'triggers-missing':
    "`matchloom cycle GROUP --full` makes them, if matchloom's role has TRIGGER on the table. Or follow it again.",
  'unreadable-values':
    'Correct these cells, list their spellings under "missing" in the model, or run without --strict.',
  'watch-needed': "Add --watch TABLE:COLUMN for each table under it, naming that table's column which holds the id.",
};

export function adviceFor({ code, fix }: { code: keyof Advice; fix?: string }): string | undefined {
  return ADVICE[code] ?? fix;
}
