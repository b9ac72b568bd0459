// A user's program. check.mjs compiles it, strictly, against the installed package, and runs it.
import { InputError, match, open, type Cycle, type MatchList, type Model, type Progress } from 'matchloom';

const model: Model = { topK: 1, fields: [{ column: 'age', compare: 'number', scale: 10 }] };
const left = [
  { id: 'a', age: 30 },
  { id: 'b', age: 32 },
];
const progress: Progress[] = [];
const lists: MatchList[] = await match({
  left,
  model,
  signal: new AbortController().signal,
  onProgress: (step) => progress.push(step),
});

// @ts-expect-error The types are real: there is no such comparator.
const wrong: Model = { fields: [{ column: 'age', compare: 'colour' }] };
const refused = await match({ left, model: wrong }).catch((error: unknown) => error instanceof InputError);

const loom = await open({ data: '.matchloom' });
const cycle: Cycle = await loom.group('mentoring').cycle();
await loom.close();

console.log(JSON.stringify({ best: lists[0]?.matches, refused, cycle: cycle.kind }));
