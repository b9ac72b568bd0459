import type { CallOptions, SideOption, WithOption } from './input.js';

export interface FileOptions extends WithOption {
  /** Default `csv`. `xlsx` is for people: it also has names, addresses, and what each pair has in common. */
  format?: 'csv' | 'jsonl' | 'xlsx';
  /** In CSV, puts no apostrophe before text that a spreadsheet would run. */
  verbatim?: boolean;
}

export interface ExportOptions extends SideOption, WithOption, CallOptions {
  /** At most this many matches in a list. Default: the model's `topK`. */
  limit?: number;
}
