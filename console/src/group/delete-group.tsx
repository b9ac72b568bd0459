import type { JSX } from 'preact';
import { goTo } from '../app/address.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { memberWords } from '../words/model-words.js';
import { counted } from '../words/numbers.js';
import type { OpenGroup } from './open-group.js';

export function DeleteGroup({ api, group }: OpenGroup): JSX.Element {
  return (
    <ConfirmButton
      label="Delete this group…"
      question={`Delete “${group.name}”?`}
      no="Keep it"
      yes="Delete the group"
      onYes={(signal) => api.drop(signal).then(() => goTo({}))}
    >
      Its {counted(group.nodes.left + group.nodes.right, ...memberWords(group))}, its lists, its pairs and its model
      will be gone. This cannot be undone.
    </ConfirmButton>
  );
}
