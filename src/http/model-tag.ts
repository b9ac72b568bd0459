// A group's ETag stands for its model, which is all that a PUT replaces. So nodes and cycles leave it as it is.
import { createHash } from 'node:crypto';
import type { StoredModel } from '../library/api/group.js';
import { HttpError } from './problems.js';

/** With the id in it, a group that was deleted and made again has another tag. */
export function modelTag({ id, model, preset }: StoredModel): string {
  const hash = createHash('sha256').update(JSON.stringify([id, model, preset]));
  return `"${hash.digest('base64url').slice(0, 22)}"`;
}

/** Where the header `If-Match` is given, throws unless there is a group, and the header names its model. */
export function checkIfMatch(header: string | undefined, group: StoredModel | undefined): void {
  if (header === undefined) return;
  if (!group) {
    throw new HttpError(412, {
      code: 'no-such-group',
      problem: 'The group is gone, so nothing was saved.',
      fix: 'To make it anew, leave out If-Match.',
    });
  }
  // A proxy that compresses answers marks their tags as weak.
  const tags = header.split(',').map((tag) => tag.trim().replace(/^W\//, ''));
  if (tags.includes('*') || tags.includes(modelTag(group))) return;
  throw new HttpError(412, {
    code: 'model-changed',
    problem: "The group's model was changed since it was read, so nothing was saved.",
    fix: 'Read the group again, and send its new ETag with your changes.',
  });
}
