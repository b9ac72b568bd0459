import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AssignmentState } from '../api/shapes.js';
import { useResource } from '../api/use-resource.js';
import { ProgressCard } from '../group/progress-card.js';
import type { OpenGroup } from '../group/open-group.js';
import { Notice, Warnings } from '../ui/notice.js';
import { ServerText } from '../ui/server-text.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { noteText } from '../words/advice.js';
import { AssignedPeople } from './assigned-people.js';
import { AtAGlance } from './at-a-glance.js';
import type { OpenAssignment } from './open-assignment.js';
import { SettingsForm } from './settings-form.js';

export function AssignView(open: OpenGroup): JSX.Element {
  const { api } = open;
  const [writes, setWrites] = useState(0);
  const state = useResource((signal) => api.assignment.state(signal), [writes], {
    pollMs: (value) => (value?.run?.status === 'running' ? 400 : 5000),
  });
  const columns = useResource((signal) => api.assignment.capacityColumns(signal), [open.group.publishedAt]);
  if (!state.value) return <Loaded resource={state}>{() => null}</Loaded>;
  if (!columns.value) return <Loaded resource={columns}>{() => null}</Loaded>;

  const { run, current } = state.value;
  const isRunning = run?.status === 'running';
  const refresh = (): void => (setWrites((count) => count + 1), open.refresh());
  const start: OpenAssignment['start'] = (choices, signal) => api.assignment.start(choices, signal).then(refresh);
  const assignment: OpenAssignment | null = current && {
    ...open,
    current,
    isRunning,
    refresh,
    version: JSON.stringify([open.version, current.assignedAt]),
    start: (choices, signal) => start({ ...current.settings, ...choices }, signal),
  };
  return (
    <div class="assign">
      <SettingsForm group={open.group} columns={columns.value} {...{ current, isRunning, start }} />
      <div class="stack">
        <Failure error={state.error} onRetry={state.reload} />
        <RunNotices {...state.value} />
        {assignment && <AtAGlance {...assignment} />}
        {assignment && <AssignedPeople {...assignment} />}
        {!assignment && !isRunning && (
          <div class="card">
            <Empty icon="swap" title="Nobody is assigned yet">
              Lists suggest partners, and many may suggest the same one. An assignment decides who gets whom, and gives
              nobody more than they can take.
            </Empty>
          </div>
        )}
      </div>
    </div>
  );
}

function RunNotices({ run, current }: AssignmentState): JSX.Element | null {
  if (!run) return null;
  if (run.status === 'running') return <ProgressCard words="Assigning" />;
  if (!run.error) return <Warnings notes={run.notes} />;
  return (
    <Notice tone="bad" title={current ? 'Assigning failed, so the earlier pairs still stand' : 'Assigning failed'}>
      <ServerText>{noteText(run.error)}</ServerText>
    </Notice>
  );
}
