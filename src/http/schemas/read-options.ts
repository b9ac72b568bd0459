import * as z from 'zod';
import type { ReadOptions } from '../../core/read-options.js';

/** The keys of a query or a form that say how to read its files. */
export const readOptions = {
  encoding: z.string().optional().describe('The encoding of text that is not UTF-8, such as windows-1251.'),
  header: z
    .enum(['yes', 'no'])
    .transform((word) => word === 'yes')
    .optional()
    .describe('Whether the first row holds the names of the columns.'),
  sheet: z.string().optional().describe('The sheet of a workbook.'),
  rightSheet: z.string().optional().describe('The sheet of the right side, in the same workbook.'),
} satisfies Record<keyof ReadOptions, z.ZodType>;

export function readOptionsOf({ encoding, header, sheet, rightSheet }: ReadOptions): ReadOptions {
  return { encoding, header, sheet, rightSheet };
}
