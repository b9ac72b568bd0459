import * as z from 'zod';
import type { ModelTrial, TriedList } from '../../library/api/trials.js';
import { described, notes } from './answers.js';
import { side } from './requests.js';

const share = z.number().min(0).max(1).nullable();

const list = described<TriedList>()({
  referenceId: z.string(),
  before: z.array(z.string()).describe('The ids of its top ten, best first.'),
  after: z.array(z.string()),
  kept: share.describe('The share of "before" that is in "after".'),
});

export const modelTrial = described<ModelTrial>()({
  side,
  sampled: z.int().describe('How many lists were compared.'),
  nodes: z.int().describe('How many the side would have.'),
  emptyBefore: z.int(),
  emptyAfter: z.int(),
  topTenKept: share.describe('The mean of "kept". Null if all lists were empty before.'),
  lists: z.array(list).describe('Those that change most come first.'),
})
  .extend({ notes })
  .meta({ id: 'ModelTrial', description: "What a model would do to a sample of one side's lists." });
