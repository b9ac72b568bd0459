import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { NodeView } from '../api/shapes.js';
import { useAction } from '../api/use-action.js';
import { useResource } from '../api/use-resource.js';
import { addressOf } from '../app/address.js';
import { CellText } from '../ui/cell-text.js';
import { Icon } from '../ui/icon.js';
import { Notice } from '../ui/notice.js';
import { Failure, Loaded } from '../ui/states.js';
import { counted } from '../words/numbers.js';
import { EmptyList } from './empty-list.js';
import { MatchList } from './match-list.js';
import type { OpenNode, SetExcluded } from './open-node.js';
import { WhyNot } from './why-not.js';

const FIRST_MATCHES = 10;
const MORE_MATCHES = 50;
const FIRST_VALUES = 12;

export function NodePanel(open: OpenNode): JSX.Element {
  const { api, group, side, node, version, refresh } = open;
  const [limit, setLimit] = useState(FIRST_MATCHES);
  const view = useResource((signal) => api.node(node, limit, signal), [limit, version]);
  const exclusion = useAction();
  const panel = useRef<HTMLDivElement>(null);
  const listTitle = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    panel.current!.focus({ preventScroll: true });
    if (panel.current!.getBoundingClientRect().top < 0) panel.current!.scrollIntoView();
  }, []);

  const setExcluded: SetExcluded = (other, excluded) =>
    exclusion.run(async () => {
      await api.setExcluded(node, other, excluded);
      refresh();
      // The button that was pressed is about to go.
      listTitle.current?.focus();
    });

  return (
    <div class="stack" ref={panel} tabIndex={-1}>
      <a class="back on-phone" href={addressOf({ group: group.name, view: 'matches', side })}>
        <Icon name="back" />
        All nodes
      </a>
      <Loaded resource={view}>
        {(shown) => (
          <>
            <NodeValues {...shown} />
            <section class="card stack" aria-label="Best matches">
              <div class="row spread">
                <h2 ref={listTitle} tabIndex={-1}>
                  Best matches
                </h2>
                <span class="muted small">{counted(shown.length, 'match', 'matches')}</span>
              </div>
              <Failure error={exclusion.error} />
              {shown.excluded.length > 0 && <Exclusions ids={shown.excluded} setExcluded={setExcluded} />}
              {shown.pending && <Notice tone="warn">This list waits for the next cycle to take in a change.</Notice>}
              {shown.length > 0 ? (
                <MatchList {...open} matches={shown.matches} setExcluded={setExcluded} />
              ) : (
                <EmptyList {...open} />
              )}
              {shown.length > shown.matches.length && (
                <button class="button" onClick={() => setLimit(shown.matches.length + MORE_MATCHES)}>
                  {view.loading && <span class="spinner" />}
                  Show more
                </button>
              )}
            </section>
            <WhyNot {...open} setExcluded={setExcluded} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function NodeValues({ id, values }: NodeView): JSX.Element {
  const [most, setMost] = useState(FIRST_VALUES);
  return (
    <section class="card stack">
      <h2 class="node-id">{id}</h2>
      <dl class="values">
        {values.slice(0, most).map(([column, text]) => (
          <div key={column} class={text.length > 20 ? 'wide' : undefined}>
            <dt class="muted small">{column}</dt>
            <dd>
              <CellText text={text} />
            </dd>
          </div>
        ))}
      </dl>
      {values.length > most && (
        <button class="button quiet" onClick={() => setMost(Infinity)}>
          Show all {values.length} values
        </button>
      )}
    </section>
  );
}

function Exclusions({ ids, setExcluded }: { ids: string[]; setExcluded: SetExcluded }): JSX.Element {
  return (
    <div class="row" role="status">
      <span class="muted small">Excluded:</span>
      {ids.map((id) => (
        <button key={id} class="chip" aria-label={`Undo the exclusion of ${id}`} onClick={() => setExcluded(id, false)}>
          <s class="clipped">{id}</s>
          Undo
        </button>
      ))}
    </div>
  );
}
