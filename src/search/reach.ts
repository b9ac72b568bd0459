import { inSlices, type Steps } from '../core/long-work/steps.js';
import { Scorer, type Take } from '../scoring/scorer.js';
import { fewOwners, MaxScore } from '../scoring/max-score.js';
import { type SideView, withPartnersListing } from '../snapshot/side-view.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import { LAYOUT } from './bounds/kernel.js';
import { levelOf, spreadByte } from './bounds/program.js';
import { Queries } from './bounds/queries.js';
import { QueryWriter } from './bounds/query-writer.js';
import { EveryTile } from './exact/every-tile.js';
import { orderPartners } from './exact/partner-order.js';
import { sketchedView } from './vectors/sketched-view.js';

const NODES_PER_BATCH = 512;
/** About how many lists a node stands in. It only guides the choice of sketches. */
const USUAL_REACH = 32;

export type OnReach = (node: number, partner: number, score: number) => void;

/**
 * Search turned around: finds each partner whose own list would accept one of `nodes`, at a score of at least
 * `leastScores[partner]`. A pair has one score, so one scan for a node serves every list. Exclusions are not applied.
 */
export function findReach(
  ownView: SideView,
  nodes: Int32Array,
  leastScores: Int32Array,
  onReach: OnReach,
  signal?: AbortSignal,
): Promise<void> {
  return inSlices(reach(ownView, nodes, leastScores, onReach), signal);
}

function* reach(ownView: SideView, nodes: Int32Array, leastScores: Int32Array, onReach: OnReach): Steps {
  const view = withPartnersListing(ownView);
  const reporter =
    (node: number): Take =>
    (rows, scores, count) => {
      for (let i = 0; i < count; i++) if (scores[i] >= leastScores[rows[i]]) onReach(node, rows[i], scores[i]);
    };
  if (nodes.length <= fewOwners(view)) {
    const maxScore = new MaxScore(view);
    for (const node of nodes) yield maxScore.scan(node, leastScores, reporter(node));
    return;
  }

  const scorer = new Scorer(view);
  const order = orderPartners(view, view.livePartners);
  yield;
  const sketched = yield* sketchedView(view, { owners: nodes, ownerCount: nodes.length, depth: USUAL_REACH });
  const writer = new QueryWriter(sketched, order.rows);
  const unshifted = { gain: writer.unit / SCORE_UNIT, offset: 0, zoom: 0 };
  const floors = writer.format.addBytePlane((row) => levelOf(unshifted, leastScores[row]));
  yield;
  const route = new EveryTile(writer.format, order.runs, { isScannedOnce: nodes.length <= NODES_PER_BATCH });
  const queries = new Queries(writer.format.kernel);
  for (let from = 0; from < nodes.length; from += NODES_PER_BATCH) {
    yield;
    const batch = [...nodes.subarray(from, from + NODES_PER_BATCH)];
    queries.clear();
    for (const node of batch) {
      queries.add(0, view.leastScore, (program) => {
        const scale = writer.writeUnrefined(program, node);
        const floorsStep =
          scale && scale.offset >= 0 ? [LAYOUT.STEP_FLOORS, floors, spreadByte(Math.floor(scale.offset))] : [];
        for (const word of floorsStep) program.push(word);
        if (program.links.refine()) for (const word of floorsStep) program.push(word);
        return scale;
      });
    }
    queries.load();
    for (const tile of route.eachTile()) {
      for (let query = 0; query < batch.length; query++) {
        yield;
        const found = queries.drain(query, tile);
        if (found) scorer.scoreAll(batch[query], found, reporter(batch[query]));
      }
    }
  }
}
