import type { ComponentChildren, JSX } from 'preact';
import type { Note } from '../api/shapes.js';
import { noteText } from '../words/advice.js';
import { Icon } from './icon.js';
import { ServerText } from './server-text.js';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';

interface Props {
  tone: Tone;
  title?: string;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function Notice({ tone, title, action, children }: Props): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={tone === 'good' ? 'check' : tone === 'warn' || tone === 'bad' ? 'alert' : 'info'} />
      <div class="notice-text">
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

export function Warnings({ notes }: { notes: Note[] }): JSX.Element {
  return (
    <>
      {notes
        .filter(({ level }) => level === 'warning')
        .map((note) => (
          <Notice key={note.message} tone="warn">
            <ServerText>{noteText(note)}</ServerText>
          </Notice>
        ))}
    </>
  );
}
