import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { NodeView } from '../api/shapes.js';
import { useResource } from '../api/use-resource.js';
import { addressOf } from '../app/address.js';
import { CellText } from '../ui/cell-text.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Icon } from '../ui/icon.js';
import { Empty, Loaded } from '../ui/states.js';
import { BestMatches } from './best-matches.js';
import type { OpenNode } from './open-node.js';

const FIRST_MATCHES = 10;
const MORE_MATCHES = 50;
const FIRST_VALUES = 12;

export function NodePanel(open: OpenNode): JSX.Element {
  const { api, group, side, node, version } = open;
  const [limit, setLimit] = useState(FIRST_MATCHES);
  const view = useResource((signal) => api.node(node, limit, signal), [limit, version]);
  const lastName = useRef<string | undefined>(undefined);
  lastName.current = view.value?.name ?? lastName.current;
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    panel.current!.focus({ preventScroll: true });
    if (panel.current!.getBoundingClientRect().top < 0) panel.current!.scrollIntoView();
  }, []);

  return (
    <div class="stack" ref={panel} tabIndex={-1}>
      <a class="back on-phone" href={addressOf({ group: group.name, view: 'matches', side })}>
        <Icon name="back" />
        Everyone
      </a>
      <Loaded resource={view}>
        {(shown) =>
          shown ? (
            <>
              <Profile {...open} shown={shown} />
              <BestMatches
                {...open}
                shown={shown}
                loading={view.loading}
                onMore={() => setLimit(shown.matches.length + MORE_MATCHES)}
              />
            </>
          ) : (
            <div class="card" role="status">
              <Empty
                icon="search"
                title={
                  lastName.current
                    ? `${lastName.current} is no longer in this group`
                    : `${node.id} is not in this group`
                }
              >
                {lastName.current ? 'They have left every list and pair.' : 'They may have been removed.'}
              </Empty>
            </div>
          )
        }
      </Loaded>
    </div>
  );
}

function Profile({ api, node, refresh, shown: { id, name, values } }: OpenNode & { shown: NodeView }): JSX.Element {
  const [most, setMost] = useState(FIRST_VALUES);
  return (
    <section class="card stack">
      <div class="row spread profile-head">
        <div>
          <h2 class="node-name">{name}</h2>
          {name !== id && <p class="muted small">{id}</p>}
        </div>
        <ConfirmButton
          label="Remove…"
          question={`Remove ${name}?`}
          no="Cancel"
          yes="Remove from the group"
          onYes={(signal) => api.remove(node, signal).then(refresh)}
        >
          Their answers are deleted, and they leave every list and pair at once. A later export that still holds them
          brings them back, so delete their row there too.
        </ConfirmButton>
      </div>
      <dl class="values">
        {values.slice(0, most).map(([column, text]) => (
          <div key={column} class={Math.max(text.length, column.length) > 20 ? 'wide' : undefined}>
            <dt class="muted small">{column}</dt>
            <dd>
              <CellText text={text} />
            </dd>
          </div>
        ))}
      </dl>
      {values.length > most && (
        <button class="button quiet" onClick={() => setMost(Infinity)}>
          Show all {values.length} answers
        </button>
      )}
    </section>
  );
}
