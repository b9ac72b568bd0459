import type { Corrections, Review } from '../../../src/library/review/shapes.js';
import { type GroupName, groupPath } from './domain-api.js';
import { request, send } from './request.js';
import type { Preset, Side, UpdateView } from './shapes.js';

export type { ColumnPair } from '../../../src/model/column-reason.js';
export type { Corrections, Review };

/** A file as it was when it was dropped, and its sheets if it is a workbook. */
export interface HeldFile {
  file: File;
  sheets: string[];
}

/** Files, and how to read them. */
export interface Tables extends Partial<Record<Side, HeldFile>> {
  sheet?: string;
  rightSheet?: string;
  encoding?: string;
  header?: string;
  duplicates?: string;
}

export interface Upload extends Tables {
  preset: Preset;
  model?: File;
  id?: string;
  rightId?: string;
  /** Given once the files have proved ambiguous. */
  order?: string;
  decimal?: string;
  corrections?: Corrections;
}

export interface Update extends Tables {
  replace: boolean;
}

const domainPath = (domain: string): string => `console/domains/${encodeURIComponent(domain)}`;

function formOf({ left, right, ...others }: Tables, more: object = {}): FormData {
  const form = new FormData();
  const parts: Record<string, unknown> = { left: left?.file, right: right?.file, ...others, ...more };
  for (const [name, value] of Object.entries(parts)) {
    if (value) form.set(name, value instanceof File || typeof value === 'string' ? value : JSON.stringify(value));
  }
  return form;
}

export function readSheets(domain: string, file: File, signal: AbortSignal): Promise<string[]> {
  return request(`${domainPath(domain)}/sheets`, { method: 'POST', body: formOf({}, { left: file }), signal });
}

export function reviewUpload(domain: string, upload: Upload, signal: AbortSignal): Promise<Review> {
  return request(`${domainPath(domain)}/inspect`, { method: 'POST', body: formOf(upload), signal });
}

/** Stores the files under the model of their review, and starts the first cycle. */
export async function createGroup(
  group: GroupName,
  upload: Upload,
  model: Review['model'],
  signal: AbortSignal,
): Promise<void> {
  const body = formOf(upload, { model: new File([JSON.stringify(model)], 'The model') });
  await send(`console/${groupPath(group)}`, { method: 'POST', body, signal });
}

export function previewUpdate(group: GroupName, update: Update, signal: AbortSignal): Promise<UpdateView> {
  return request(`console/${groupPath(group)}/update`, {
    method: 'POST',
    body: formOf(update, { dryRun: true }),
    signal,
  });
}

export async function storeUpdate(
  group: GroupName,
  update: Update & { confirm: boolean },
  signal: AbortSignal,
): Promise<void> {
  await send(`console/${groupPath(group)}/update`, { method: 'POST', body: formOf(update), signal });
}
