import { whole } from '../words/numbers.js';

export interface Movements {
  /** For each entry of the new list: the places it rose (negative: fell), or `new`. */
  moves: (number | 'new')[];
  /** Those of the old list that the new one lacks, with the rank they had. */
  gone: { id: string; rank: number }[];
}

export function movementsOf(before: string[], after: string[]): Movements {
  const placesBefore = new Map(before.map((id, place) => [id, place]));
  const stays = new Set(after);
  return {
    moves: after.map((id, place) => (placesBefore.has(id) ? placesBefore.get(id)! - place : 'new')),
    gone: before.flatMap((id, place) => (stays.has(id) ? [] : [{ id, rank: place + 1 }])),
  };
}

export function tallyOf({ moves, gone }: Movements): string {
  const counts = {
    'moved up': moves.filter((move) => move !== 'new' && move > 0).length,
    'moved down': moves.filter((move) => move !== 'new' && move < 0).length,
    new: moves.filter((move) => move === 'new').length,
    gone: gone.length,
  };
  const parts = Object.entries(counts).flatMap(([words, count]) => (count > 0 ? [`${whole(count)} ${words}`] : []));
  return parts.join(' · ') || 'The same order as the saved list.';
}
