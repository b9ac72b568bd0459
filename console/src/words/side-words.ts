import type { Note, Side } from '../api/shapes.js';
import type { SideNames } from './rule-words.js';

/** The first choice passes over what is quoted, which is the user's own text. */
const SIDE_PHRASE = /"[^"]*"|\b(on|for|which) the (left|right)(?: side| nodes)?\b|\bThe (left|right) table\b/g;

/** The server speaks of left and right, and the user knows the sides by their names. */
export function withSideNames(text: string, sides: SideNames): string {
  return text.replace(SIDE_PHRASE, (phrase, word?: string, side?: Side, ofTable?: Side) => {
    if (ofTable) return sides ? `The file of ${sides[ofTable]}` : 'The file';
    return side && sides ? `${word === 'on' ? 'among' : word} ${sides[side]}` : phrase;
  });
}

export function notesWithSideNames(notes: Note[], sides: SideNames): Note[] {
  return notes.map((note) => ({ ...note, message: withSideNames(note.message, sides) }));
}
