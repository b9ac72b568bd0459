import type { JSX } from 'preact';
import type { Bin, Summary } from '../api/shapes.js';
import { useCount } from '../api/use-count.js';
import { useNames } from '../api/use-names.js';
import { addressOf } from '../app/address.js';
import type { OpenGroup } from '../group/open-group.js';
import { SideSwitch } from '../group/side-switch.js';
import { isRunning } from '../groups/freshness.js';
import { Empty, Loaded } from '../ui/states.js';
import { memberWords, partnerSide } from '../words/model-words.js';
import { counted, percent, whole } from '../words/numbers.js';
import { Figure } from './figure.js';
import { type Column, Histogram } from './histogram.js';
import { NodeNames } from './node-names.js';

const MOST_TICKS = 6;

export function Overview(open: OpenGroup): JSX.Element {
  if (open.group.publishedAt) {
    return (
      <>
        <div class="row next-step">
          <SideSwitch {...open} />
          <p class="muted">
            Lists suggest partners. To decide who gets whom,{' '}
            <a href={addressOf({ group: open.group.name, view: 'assign' })}>make the pairs</a>.
          </p>
        </div>
        <Figures key={open.side} {...open} />
      </>
    );
  }
  return (
    <div class="card">
      <Empty icon="refresh" title={isRunning(open.group) ? 'The first lists are on their way' : 'No lists yet'}>
        {isRunning(open.group) ? 'You can leave this page: the work goes on.' : 'Run a cycle to make them.'}
      </Empty>
    </div>
  );
}

function Figures(open: OpenGroup): JSX.Element {
  const { api, group, side } = open;
  const moment = JSON.stringify([group.publishedAt, group.nodes, group.exclusions]);
  const summary = useCount((signal) => api.summary(side, signal), moment);

  const partnersAre = partnerSide(group, side);
  const popular = summary.value?.mostListed?.referenceId;
  const personOf = useNames(open, partnersAre, popular === undefined ? [] : [popular]);
  const [one, many] = memberWords(group);
  return (
    <Loaded resource={summary} label="Counting every list…">
      {({ lists, matches, partners, scores, unmatched, unlisted, mostListed, ...bins }: Summary) => (
        <div class="stack">
          <dl class="figures">
            <Figure name="Have a match" value={percent(lists && 1 - unmatched.count / lists)}>
              {`${whole(lists - unmatched.count)} of ${counted(lists, one, many)}`}
            </Figure>
            <Figure name="Matches" value={whole(matches)}>
              {`${whole(lists && Number((matches / lists).toFixed(1)))} in an average list`}
            </Figure>
            <Figure name="Typical score" value={scores ? percent(scores.median) : '–'}>
              {scores ? `half are from ${percent(scores.p25)} to ${percent(scores.p75)}` : 'nothing matched'}
            </Figure>
            <Figure name="Search" value={group.search === 'lsh' ? 'Approximate' : 'Exact'}>
              {group.search === 'lsh' ? `finds ${percent(group.recall ?? 0)} of the best` : 'no better match is missed'}
            </Figure>
          </dl>
          <div class="halves">
            <section class="card stack">
              <div>
                <h2>How good the matches are</h2>
                <p class="muted">The number of matches at each score.</p>
              </div>
              <Histogram columns={bins.scoreHistogram.map(scoreColumn)} axis="Score" />
            </section>
            <section class="card stack">
              <div>
                <h2>How often {many} are listed</h2>
                <p class="muted">
                  {mostListed ? (
                    <>
                      The most listed is{' '}
                      <a href={addressOf({ group: group.name, view: 'matches', side: partnersAre, node: popular })}>
                        {personOf(mostListed.referenceId).name}
                      </a>
                      , in {counted(mostListed.lists, 'list')}.
                    </>
                  ) : (
                    'Every list is empty.'
                  )}
                </p>
              </div>
              <Histogram columns={bins.exposureHistogram.map(exposureColumn)} axis={`Lists that a ${one} is in`} />
            </section>
            <NodeNames {...open} title="With no match" nodes={unmatched}>
              {unmatched.count > 0 ? 'Open one to see why the list is empty.' : `Every ${one} has at least one match.`}
            </NodeNames>
            <NodeNames {...open} side={partnersAre} title="In nobody’s list" nodes={unlisted}>
              {unlisted.count > 0
                ? `${percent(unlisted.count / partners)} of the possible partners are never suggested.`
                : 'Every possible partner is suggested to someone.'}
            </NodeNames>
          </div>
        </div>
      )}
    </Loaded>
  );
}

function scoreColumn({ from, to, count }: Bin, index: number): Column {
  return { count, tick: index % 4 === 0 ? percent(from) : '', words: `${percent(from)} to ${percent(to)}` };
}

function exposureColumn({ from, to, count }: Bin, index: number, bins: Bin[]): Column {
  const words = from === to ? `In ${counted(from, 'list')}` : `In ${whole(from)} to ${whole(to)} lists`;
  const tick = index % Math.ceil(bins.length / MOST_TICKS) === 0 ? whole(to) : '';
  return { count, words, tick, stands: to === 0 ? 'out' : undefined };
}
