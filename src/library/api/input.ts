import type { Model, Preset } from '../../model/model.js';
import type { OnNote, OnProgress } from '../../core/notes.js';
import type { ReadOptions } from '../../core/read-options.js';
import type { HiddenFrom } from '../../core/exclusion.js';
import type { IdPair, Side } from '../../core/node-table.js';

/** Values by column. Arrays are lists or vectors; `null` and `undefined` are blank. */
export type Row = object;

/** The bytes of a file in any format that matchloom reads. */
export interface NamedBytes {
  /** What messages call it. */
  name: string;
  bytes: Uint8Array | AsyncIterable<Uint8Array>;
  /** How to read text. Without it, the content decides. */
  format?: 'csv' | 'tsv' | 'json' | 'jsonl';
}

/** A table: rows in memory, the path of a file (`-` is standard input), or a file's bytes. */
export type Source = Iterable<Row> | string | NamedBytes;

/** Pairs of a left id and a right id: in memory, or the first two columns of a file. */
export type PairSource = Iterable<IdPair> | string | NamedBytes;

/** How to read a file of pairs. */
export type PairOptions = Omit<ReadOptions, 'rightSheet'> & CallOptions;

/** What every call that may take long accepts. */
export interface CallOptions {
  /** Stops the call, which then rejects with the signal's reason. A stopped call stores nothing. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
  /** Hears what was inferred, what was left out, and warnings. */
  onNote?: OnNote;
}

export interface SideOption {
  /** Whose lists, or which node, is meant. Default `left`. */
  side?: Side;
}

export interface WithOption {
  /** Columns to give beside the ids, for each node whose side has them. */
  with?: readonly string[];
}

export interface ModelOptions {
  /** A model, or the path of its JSON file. What it leaves open is inferred or fitted. */
  model?: Model | string;
  /** How fields are chosen when the model has none. Default `compatibility`. */
  preset?: Preset;
  /** Keys that win over `model`; without `model`, over the model that a stored group has. */
  overrides?: Pick<Model, 'id' | 'topK' | 'threshold' | 'search'>;
  /** Makes a cell that cannot be read as its kind an error, not a missing value. */
  strict?: boolean;
  /** For rows that differ but have one id, or are one person's. Default `error`. `keep` needs ids that differ. */
  duplicates?: 'error' | 'first' | 'last' | 'keep';
}

export interface MatchOptions extends ModelOptions, WithOption, ReadOptions, SideOption, CallOptions {
  left: Source;
  /** With it, left is matched with right; without it, left with itself. */
  right?: Source;
  /** Pairs that are never listed. */
  exclusions?: PairSource;
  /** Whose list loses the other node of an exclusion: `reference` is the first id, `matched` the second. Default `both`. */
  hiddenFrom?: HiddenFrom;
  /** Adds each field's share to each match. */
  explain?: boolean;
  /** Default: one for each core. */
  threads?: number;
  /** The most memory that the search may take. Default: what the machine has. */
  memoryBytes?: number;
}

export interface PageOptions {
  /** The `next` of the page before. */
  cursor?: string;
  /** From 1 to 1,000. Default 100. */
  limit?: number;
}

export interface Page<Item> {
  items: Item[];
  /** The cursor of the following page; `null` on the last. */
  next: string | null;
}
