import * as z from 'zod';
import { nearestName } from './nearest-name.js';

const TYPE_NAMES: Partial<Record<string, string>> = {
  array: 'an array',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'an object',
  string: 'text',
};
const LONGEST_QUOTE = 40;

/** An object that refuses unknown keys, and suggests the nearest known one. */
export function closedObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code !== 'unrecognized_keys') return undefined;
      const { keys } = issue;
      const nearest = keys.map((key) => nearestName(key, known));
      const hint = nearest.every((name) => name !== undefined)
        ? `Did you mean ${listOf(nearest, 'and')}?`
        : `It takes ${listOf(known, 'and')}`;
      return `has the unknown ${keys.length === 1 ? 'key' : 'keys'} ${listOf(keys, 'and')}. ${hint}`;
    },
  });
}

/** One of several objects, told apart by the value of `key`. */
export function oneKindOf(key: string, kinds: z.ZodObject[]): z.ZodType {
  const names = kinds.map((kind) => (kind.shape[key] as z.ZodLiteral<string>).value);
  return z.discriminatedUnion(key, [kinds[0], ...kinds.slice(1)], {
    error(issue) {
      if (issue.code !== 'invalid_union') return undefined;
      const given = issue.input as Record<string, unknown>;
      const misspelt = given[key] === undefined ? nearestName(key, Object.keys(given)) : undefined;
      return describeChoice(given[key], names) + (misspelt ? `. Did you mean "${key}" for ${quote(misspelt)}?` : '');
    },
  });
}

/** The words that follow a key's path in a message. */
export function describeFault(issue: z.core.$ZodRawIssue): string | undefined {
  const given = `, not ${quote(issue.input)}`;
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? 'is missing'
        : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}${given}`;
    case 'invalid_value':
      return describeChoice(issue.input, issue.values.map(String));
    case 'too_small':
      if (issue.origin === 'string') return 'must not be empty';
      if (issue.origin === 'array') return `must hold at least ${issue.minimum}`;
      return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}${given}`;
    case 'too_big':
      return issue.origin === 'array'
        ? `must hold at most ${issue.maximum}`
        : `must be at most ${issue.maximum}${given}`;
    case 'invalid_union':
      return issue.input === undefined ? 'is missing' : `must be ${typesOf(issue.errors).join(' or ')}${given}`;
    default:
      return undefined;
  }
}

/** What each option of a union wanted, as far as its first fault tells. */
function typesOf(faultsByOption: z.core.$ZodIssue[][]): string[] {
  return faultsByOption.map(([fault]) => fault.message.replace(/^must be |, not .*$/g, ''));
}

function describeChoice(given: unknown, choices: string[]): string {
  if (given === undefined) return `is missing: it must be ${listOf(choices, 'or')}`;
  const nearest = typeof given === 'string' && given.length > 2 ? nearestName(given, choices) : undefined;
  return `must be ${listOf(choices, 'or')}, not ${quote(given)}${nearest ? `. Did you mean "${nearest}"?` : ''}`;
}

function listOf(words: readonly unknown[], conjunction: string): string {
  const quoted = words.map(quote);
  return quoted.length === 1 ? quoted[0] : `${quoted.slice(0, -1).join(', ')} ${conjunction} ${quoted.at(-1)}`;
}

function quote(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
}
