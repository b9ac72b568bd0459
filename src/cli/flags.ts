import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ModelOptions } from '../library/api/input.js';
import { DUPLICATES } from '../core/duplicates.js';
import { LIMITS } from '../core/limits.js';
import {
  flagOf,
  type Setting,
  SETTING_NAMES,
  type SettingName,
  SETTINGS,
  type Settings,
  resolveSettings,
  variableOf,
} from '../core/settings.js';
import type { Side } from '../core/node-table.js';
import { TUNING } from './help.js';

/** Every command takes these, before or after its name. */
const GLOBAL_SETTINGS: SettingName[] = SETTING_NAMES.filter(
  (name) => SETTINGS[name].topic === 'database' || name === 'threads',
);

/** The help shows these with a command's own flags, and every other setting apart. */
const EVERYDAY_SETTINGS: SettingName[] = [
  'databaseUrl',
  'data',
  'host',
  'port',
  'interval',
  'adminToken',
  'metricsToken',
  'logLevel',
];

export interface Flags {
  domain?: string;
  json?: boolean;
  side?: Side;
  output?: string;
  yes?: boolean;
}

export interface ModelFlags
  extends Pick<ModelOptions, 'preset' | 'strict' | 'duplicates'>, NonNullable<ModelOptions['overrides']> {
  model?: string;
  id?: string;
  rightId?: string;
}

/** The flags of a command, with the global ones. */
export function flagsOf<Own extends object>(command: Command): Flags & Own {
  return command.optsWithGlobals<Flags & Own>();
}

export function addGlobalFlags(program: Command): void {
  program
    .option('--json', 'Print JSON, one object a line.')
    .option('-q, --quiet', 'Print no notes and no progress; warnings and errors only.')
    .addOption(new Option('--domain <NAME>', 'The domain of the groups. (default: default)').env('MATCHLOOM_DOMAIN'));
  for (const name of GLOBAL_SETTINGS) program.addOption(settingFlag(name));
}

/** Adds a flag for each setting of these topics. */
export function addSettingFlags(command: Command, ...topics: Setting['topic'][]): Command {
  for (const name of SETTING_NAMES)
    if (topics.includes(SETTINGS[name].topic) && !GLOBAL_SETTINGS.includes(name)) command.addOption(settingFlag(name));
  return command;
}

export function settingFlag(name: SettingName): Option {
  const { placeholder, description, default: value, defaultText = value } = SETTINGS[name];
  const byDefault = defaultText === undefined ? '' : `default: ${defaultText}, `;
  const flag = new Option(`${flagOf(name)} <${placeholder}>`, `${description} (${byDefault}env: ${variableOf(name)})`);
  return EVERYDAY_SETTINGS.includes(name) ? flag : flag.helpGroup(TUNING);
}

/** From the command's flags, then the variables, then the defaults. */
export function settingsOf(command: Command): Settings {
  const flags = command.optsWithGlobals<Record<string, unknown>>();
  return resolveSettings(Object.fromEntries(SETTING_NAMES.map((name) => [name, flags[name]])));
}

export function addModelFlags(command: Command): Command {
  return command
    .option('--model <FILE>', 'The model, as JSON. What it leaves open is inferred or fitted.')
    .addOption(
      new Option('--preset <NAME>', 'How fields are chosen when the model has none.').choices([
        'compatibility',
        'linkage',
      ]),
    )
    .option('--id <COLUMN>', 'The id column.')
    .option('--right-id <COLUMN>', "The right side's id column, if it has another name.")
    .addOption(
      new Option('--duplicates <WHICH>', 'For rows with one id, or of one person. (default: error)').choices(
        DUPLICATES,
      ),
    )
    .option('-k, --top-k <N>', 'The length of a list. (default: 100)', wholeNumber(1, LIMITS.topK))
    .option('--threshold <SCORE>', 'List only scores above this. (default: 0.05)', fraction)
    .addOption(new Option('--search <METHOD>', 'How to search.').choices(['auto', 'exact', 'lsh']).helpGroup(TUNING))
    .option('--strict', 'Fail on an unreadable cell, or a scored column that no pair can share.');
}

export function modelOptionsOf(flags: ModelFlags): ModelOptions {
  const { model, preset, strict, duplicates, rightId, topK, threshold, search } = flags;
  const id = rightId === undefined ? flags.id : { left: flags.id, right: rightId };
  const given = Object.entries({ id, topK, threshold, search }).filter(([, value]) => value !== undefined);
  return { model, preset, strict, duplicates, overrides: given.length > 0 ? Object.fromEntries(given) : undefined };
}

export function sideFlag(description: string): Option {
  return new Option('--side <SIDE>', description).choices(['left', 'right']).default('left');
}

export function outputFlag(): Option {
  return new Option('-o, --output <FILE>', 'Write the result to this file, whole or not at all.');
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

function fraction(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 1, such as 0.5.');
}

export function examples(...calls: string[]): string {
  return `\n${calls.length === 1 ? 'Example' : 'Examples'}:\n${calls.map((call) => `  matchloom ${call}`).join('\n')}`;
}
