import type { Advice } from '../core/codes/codes.js';

/** For the codes to which a route is the remedy. */
const ADVICE: Advice = {
  'bad-model': 'Correct the model. /openapi.json describes it.',
  'id-column-needed': 'Name a column of unique values as "id" in the model.',
  'new-columns': 'To score them, POST /cycles with {"refit": true}.',
  'no-such-group': 'GET /v1/domains/{domain}/groups lists the groups, and a PUT makes one.',
};

export function adviceFor({ code, fix }: { code: keyof Advice; fix?: string }): string | undefined {
  return ADVICE[code] ?? fix;
}
