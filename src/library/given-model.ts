import { readFile } from 'node:fs/promises';
import { InputError } from '../core/errors.js';
import type { Model } from '../model/model.js';
import type { OnNote } from '../core/notes.js';
import type { ModelOptions } from './api/input.js';

/** The checked model that a call asks for. Without `model`, the overrides apply to `current`. */
export async function givenModel(options: ModelOptions & { onNote?: OnNote }, current: Model = {}): Promise<Model> {
  const { preset, onNote } = options;
  if (preset !== undefined && preset !== 'compatibility' && preset !== 'linkage') {
    throw new InputError({
      code: 'bad-argument',
      problem: `There is no preset "${String(preset)}".`,
      fix: 'Use compatibility or linkage.',
    });
  }
  const model = await withOverrides(options, current);
  if (preset && model.fields) {
    onNote?.({
      level: 'warning',
      code: 'preset-unused',
      message: `The preset ${preset} has no effect, since the model has its own "fields".`,
    });
  }
  return model;
}

async function withOverrides({ model, overrides }: ModelOptions, current: Model): Promise<Model> {
  const changes = Object.entries(overrides ?? {}).filter(([, value]) => value !== undefined);
  if (model === undefined && changes.length === 0) return current;

  let base = current;
  if (typeof model === 'string') base = await parseModelFile(model, await readModelFile(model));
  else if (model !== undefined) base = await checked(model, 'the model');
  if (changes.length === 0) return base;
  return checked({ ...base, ...Object.fromEntries(changes), ...idOfEachSide(base.id, overrides?.id) }, 'the options');
}

/** An id column that is given for one side leaves the other side its own. */
function idOfEachSide(base: Model['id'], given: Model['id']): Pick<Model, 'id'> {
  if (typeof given !== 'object' || given === null) return {};
  const sides = typeof base === 'string' ? { left: base, right: base } : base;
  return { id: { ...sides, ...Object.fromEntries(Object.entries(given).filter(([, id]) => id !== undefined)) } };
}

async function checked(model: unknown, source: string): Promise<Model> {
  // Loaded late: a run without a model should not pay for the schema library.
  return (await import('../model/schema.js')).parseModel(model, source);
}

function readModelFile(path: string): Promise<Uint8Array> {
  return readFile(path).catch((cause: NodeJS.ErrnoException) => {
    throw new InputError({
      code: 'bad-path',
      problem: `Cannot read the model ${path}: ${cause.code === 'ENOENT' ? 'there is no such file' : cause.message}.`,
      fix: 'Check the path.',
      cause,
    });
  });
}

/** `name` is what messages call the file. */
export async function parseModelFile(name: string, bytes: Uint8Array): Promise<Model> {
  // PowerShell writes UTF-16 when output is redirected. The decoder drops a byte order mark.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  try {
    return checked(JSON.parse(text), name);
  } catch (cause) {
    throw new InputError({
      code: 'bad-model',
      problem: `The model ${name} is not valid JSON: ${(cause as Error).message}.`,
      fix: 'Correct it there. JSON allows no comments and no comma after the last item.',
      cause,
    });
  }
}
