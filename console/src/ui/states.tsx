import type { ComponentChildren, JSX } from 'preact';
import type { Resource } from '../api/use-resource.js';
import { Icon, type IconName } from './icon.js';
import { Notice } from './notice.js';
import { ServerText } from './server-text.js';

export function Loading({ label = 'Loading…' }: { label?: string }): JSX.Element {
  return (
    <div class="loading" role="status">
      <span class="spinner" />
      {label}
    </div>
  );
}

export function Failure(props: { title?: string; error?: Error; onRetry?: () => void }): JSX.Element | null {
  const { title, error, onRetry } = props;
  if (!error) return null;
  const retry = onRetry && (
    <button type="button" class="button" onClick={onRetry}>
      Try again
    </button>
  );
  return (
    <Notice tone="bad" title={title} action={retry}>
      <ServerText>{error.message}</ServerText>
    </Notice>
  );
}

interface EmptyProps {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
  action?: ComponentChildren;
}

export function Empty({ icon, title, children, action }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <span class="emblem">
        <Icon name={icon} />
      </span>
      <h2>{title}</h2>
      <p class="muted">{children}</p>
      {action}
    </div>
  );
}

interface LoadedProps<Value> {
  resource: Resource<Value>;
  label?: string;
  children: (value: Value) => ComponentChildren;
}

/** Shows a resource's value, or else that it is loading or has failed. */
export function Loaded<Value>({ resource, label, children }: LoadedProps<Value>): JSX.Element {
  const { value, error, reload } = resource;
  if (error) return <Failure error={error} onRetry={reload} />;
  return value === undefined ? <Loading label={label} /> : <>{children(value)}</>;
}
