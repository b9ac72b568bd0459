import type { Side } from '../api/shapes.js';
import type { SideNames } from './rule-words.js';

/** What the user calls a group's sides and its nodes. */
export interface Wording {
  sides?: SideNames;
  members: [one: string, many: string];
}

type Rewording = [phrase: RegExp, say: (wording: Wording, ...parts: string[]) => string];

const nameOf = ({ sides }: Wording, side: string): string | undefined => sides?.[side as Side];

/** Whole phrases, in order, since a file's name is not quoted and may hold any one word. */
const REWORDINGS: Rewording[] = [
  [
    /\bThe (left|right) table\b/g,
    (wording, side) => (wording.sides ? `The file of ${nameOf(wording, side)}` : 'The file'),
  ],
  [
    /\b(on|for|which) the (left|right)(?: side| nodes)?\b/g,
    (wording, word, side) =>
      wording.sides
        ? `${word === 'on' ? 'among' : word} ${nameOf(wording, side)}`
        : `${word} the ${wording.members[1]}`,
  ],
  [/^ \((left|right)\):/g, (wording, side) => ` (${nameOf(wording, side) ?? side}):`],
  [
    /\b(left|right) node\b/g,
    (wording, side) => (wording.sides ? `one of the ${nameOf(wording, side)}` : wording.members[0]),
  ],
  [/\b(left|right) nodes\b/g, (wording, side) => nameOf(wording, side) ?? wording.members[1]],
  [
    /\b([Tt]he|[Aa]|[Nn]o|[Ee]ach|[Ee]very|some|its|new|other|stored|fewest|\d+) node(s?)(?![\w-]|\.\w)/g,
    ({ members }, word, plural) => `${word} ${members[plural ? 1 : 0]}`,
  ],
  [/\bwhich the model reads\b/g, () => 'which the matching uses'],
  [/\bThe model does not read\b/g, () => 'The matching does not use'],
  [/\bThe model names\b/g, () => 'The matching uses'],
  [/\bwait for a refit\b/g, () => 'are not scored yet'],
];

/** The server speaks of nodes, left and right, and the user of people and of sides that have names. */
export function inPlainWords(text: string, wording: Wording): string {
  // Every second piece is quoted, and so is the user's own text.
  const pieces = text.split(/("(?:[^"\\]|\\.)*")/);
  return pieces.map((piece, at) => (at % 2 === 1 ? piece : reworded(piece, wording))).join('');
}

function reworded(text: string, wording: Wording): string {
  return REWORDINGS.reduce(
    (last, [phrase, say]) => last.replace(phrase, (_, ...parts: string[]) => say(wording, ...parts)),
    text,
  );
}
