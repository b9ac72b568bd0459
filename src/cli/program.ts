import { createRequire } from 'node:module';
import { Command } from 'commander';
import { terminalLines } from '../core/terminal-text.js';
import type { Context } from './context.js';
import { addGlobalFlags, examples } from './flags.js';
import { HELP } from './help.js';

type AddCommand = (program: Command, context: Context) => void;

/** By their headings in the help. A command's file loads the library only when it runs, so that the help is quick. */
const COMMANDS: Record<string, Record<string, () => Promise<AddCommand>>> = {
  'On files, with no database:': {
    match: async () => (await import('./commands/match.js')).addMatch,
    assign: async () => (await import('./commands/assign.js')).addAssign,
    link: async () => (await import('./commands/link.js')).addLink,
    learn: async () => (await import('./commands/learn.js')).addLearn,
    model: async () => (await import('./commands/model.js')).addModel,
    evaluate: async () => (await import('./commands/evaluate.js')).addEvaluate,
  },
  'Stored groups:': {
    import: async () => (await import('./commands/import.js')).addImport,
    follow: async () => (await import('./commands/follow.js')).addFollow,
    unfollow: async () => (await import('./commands/unfollow.js')).addUnfollow,
    remove: async () => (await import('./commands/remove.js')).addRemove,
    exclude: async () => (await import('./commands/exclude.js')).addExclude,
    cycle: async () => (await import('./commands/cycle.js')).addCycle,
    export: async () => (await import('./commands/export.js')).addExport,
    show: async () => (await import('./commands/show.js')).addShow,
    status: async () => (await import('./commands/status.js')).addStatus,
    dump: async () => (await import('./commands/dump.js')).addDump,
    load: async () => (await import('./commands/load.js')).addLoad,
    verify: async () => (await import('./commands/verify.js')).addVerify,
  },
  'Running a service:': {
    serve: async () => (await import('./commands/serve.js')).addServe,
    worker: async () => (await import('./commands/worker.js')).addWorker,
    domain: async () => (await import('./commands/domain.js')).addDomain,
    group: async () => (await import('./commands/group.js')).addGroup,
    key: async () => (await import('./commands/key.js')).addKey,
  },
};

/** Where `firstWord` names a command, no other is loaded. */
export async function createProgram(context: Context, firstWord = ''): Promise<Command> {
  const { version, description } = createRequire(import.meta.url)('../../package.json') as Record<string, string>;
  const program = new Command('matchloom')
    .description(description)
    .version(version, '-V, --version', 'Print the version.')
    .helpOption('-h, --help', 'Print help. Every command has its own.')
    .helpCommand(false)
    .exitOverride()
    .configureHelp(HELP)
    .configureOutput({ outputError: (text, write) => write(terminalLines(text)) })
    .showHelpAfterError('Add --help to see how to call it.')
    .addHelpText(
      'after',
      examples(
        'match people.csv -k 10 -o matches.csv',
        'import mentoring mentees.csv mentors.csv',
        'cycle mentoring',
        'show mentoring ID',
      ),
    )
    .hook('preAction', () => {
      context.messages.isQuiet = program.opts<{ quiet?: boolean }>().quiet ?? false;
    });
  addGlobalFlags(program);
  const isNamed = Object.values(COMMANDS).some((commands) => Object.hasOwn(commands, firstWord));
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const [name, load] of Object.entries(commands))
      if (!isNamed || name === firstWord) (await load())(program, context);
  }
  return program.helpCommand('help [command]', 'Print the help of a command.');
}
