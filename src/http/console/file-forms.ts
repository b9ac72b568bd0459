// The forms in which the console sends files.
import { Readable } from 'node:stream';
import * as z from 'zod';
import { DUPLICATES } from '../../core/duplicates.js';
import type { NamedBytes } from '../../library/api/input.js';
import { FormFile } from '../bodies/form.js';
import { readOptions } from '../schemas/read-options.js';

/** A model is checked on the event loop. */
const JSON_BYTES = 2 ** 18;

const file = z.instanceof(FormFile, { error: 'must be a file' });

const model = file.refine(
  ({ pieces }) => pieces.reduce((bytes, { length }) => bytes + length, 0) <= JSON_BYTES,
  'is larger than 256 KiB',
);

const pairs = z.array(z.object({ column: z.string(), against: z.string() })).max(1000);

const json = z
  .string()
  .max(JSON_BYTES)
  .transform((text, context): unknown => {
    try {
      return JSON.parse(text);
    } catch {
      context.addIssue('must be JSON');
      return z.NEVER;
    }
  });

const tables = z.object({
  left: file,
  right: file.optional(),
  duplicates: z.enum(DUPLICATES).optional(),
  ...readOptions,
});

export const sheetsForm = z.object({ left: file });

export const createForm = tables.extend({
  model: model.optional(),
  preset: z.enum(['compatibility', 'linkage']).optional(),
});

export const inspectForm = createForm.extend({
  id: z.string().optional(),
  rightId: z.string().optional(),
  order: z.enum(['dmy', 'mdy']).optional(),
  decimal: z.enum(['.', ',']).optional(),
  corrections: json.pipe(z.object({ paired: pairs, unpaired: pairs })).optional(),
});

export const updateForm = tables.extend({
  left: file.optional(),
  replace: z.stringbool().optional(),
  confirm: z.stringbool().optional(),
  dryRun: z.stringbool().optional(),
});

export function tablesOf({ left, right }: { left?: FormFile; right?: FormFile }): {
  left?: NamedBytes;
  right?: NamedBytes;
} {
  const bytesOf = ({ name, pieces }: FormFile): NamedBytes => ({ name, bytes: Readable.from(pieces) });
  return { left: left && bytesOf(left), right: right && bytesOf(right) };
}
