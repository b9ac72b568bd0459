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

  // Loaded late: a run without a model should not pay for the schema library.
  const { parseModel } = await import('../model/schema.js');
  let base = current;
  if (typeof model === 'string') base = parseModel(await readModelFile(model), model);
  else if (model !== undefined) base = parseModel(model, 'the model');
  return changes.length === 0 ? base : parseModel({ ...base, ...Object.fromEntries(changes) }, 'the options');
}

async function readModelFile(path: string): Promise<unknown> {
  const bytes = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
    throw new InputError({
      code: 'bad-path',
      problem: `Cannot read the model ${path}: ${cause.code === 'ENOENT' ? 'there is no such file' : cause.message}.`,
      fix: 'Check the path.',
      cause,
    });
  });
  // PowerShell writes UTF-16 when output is redirected. The decoder drops a byte order mark.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new InputError({
      code: 'bad-model',
      problem: `The model ${path} is not valid JSON: ${(cause as Error).message}.`,
      fix: 'Correct it there. JSON allows no comments and no comma after the last item.',
      cause,
    });
  }
}
