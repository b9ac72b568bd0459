import { createRequire } from 'node:module';
import { Command } from 'commander';
import { terminalLines } from '../tables/terminal-text.js';
import { addCycle } from './commands/cycle.js';
import { addDomain } from './commands/domain.js';
import { addEvaluate } from './commands/evaluate.js';
import { addExclude } from './commands/exclude.js';
import { addExport } from './commands/export.js';
import { addGroup } from './commands/group.js';
import { addImport } from './commands/import.js';
import { addKey } from './commands/key.js';
import { addMatch } from './commands/match.js';
import { addModel } from './commands/model.js';
import { addRemove } from './commands/remove.js';
import { addServe } from './commands/serve.js';
import { addShow } from './commands/show.js';
import { addStatus } from './commands/status.js';
import { addVerify } from './commands/verify.js';
import { addWorker } from './commands/worker.js';
import type { Context } from './context.js';
import { addGlobalFlags, examples } from './flags.js';

/** By their headings in the help. A command's file loads the library only when it runs, so that starting is quick. */
const COMMANDS: Record<string, ((program: Command, context: Context) => void)[]> = {
  'On files, with no database:': [addMatch, addModel, addEvaluate],
  'Stored groups:': [addImport, addRemove, addExclude, addCycle, addExport, addShow, addStatus, addVerify],
  'Running a service:': [addServe, addWorker, addDomain, addGroup, addKey],
};

export function createProgram(context: Context): Command {
  const { version, description } = createRequire(import.meta.url)('../../package.json') as Record<string, string>;
  const program = new Command('matchloom')
    .description(description)
    .version(version, '-V, --version', 'Print the version.')
    .helpOption('-h, --help', 'Print help. Every command has its own.')
    .helpCommand(false)
    .exitOverride()
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace(/\[options\] ?/, '')}`,
    })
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
  for (const [heading, adders] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program, context);
  }
  return program.helpCommand('help [command]', 'Print the help of a command.');
}
