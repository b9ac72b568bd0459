import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { readDomains } from '../api/domain-api.js';
import { keyEvents, storedKey, takeKeyFromLink } from '../api/request.js';
import { useResource } from '../api/use-resource.js';
import { GroupPage } from '../group/group-page.js';
import { GroupsPage } from '../groups/groups-page.js';
import { keepFocusIn } from '../ui/keep-focus.js';
import { OutageNotice } from '../ui/outage-notice.js';
import { Failure, Loaded } from '../ui/states.js';
import { UploadPage } from '../upload/upload-page.js';
import { forgetKept } from '../upload/use-kept.js';
import { type Place, usePlace } from './address.js';
import { KeyPrompt } from './key-prompt.js';
import { TopBar } from './top-bar.js';

export function App(): JSX.Element {
  const place = usePlace();
  const main = useRef<HTMLElement>(null);
  const [refusal, setRefusal] = useState<'no key' | 'wrong key'>();
  const [key, setKey] = useState(() => takeKeyFromLink() ?? storedKey.get());
  const domains = useResource(readDomains, [key]);
  const [crash, recover] = useErrorBoundary() as [Error | undefined, () => void];
  const domain = domains.value?.find((name) => name === place.domain) ?? domains.value?.[0];

  function changeKey(next: string | null): void {
    if (next === null) {
      storedKey.forget();
      forgetKept();
    } else storedKey.set(next);
    setKey(next);
    setRefusal(undefined);
    domains.reload();
  }

  useLayoutEffect(() => {
    const refuse = (): void => setRefusal(storedKey.get() ? 'wrong key' : 'no key');
    keyEvents.addEventListener('refused', refuse);
    return () => keyEvents.removeEventListener('refused', refuse);
  }, []);

  // The link may be pasted into a tab that already shows the console.
  useLayoutEffect(() => {
    const linked = takeKeyFromLink();
    if (linked) changeKey(linked);
  }, [place]);

  useEffect(() => {
    document.title = [place.node, place.group, 'matchloom'].filter(Boolean).join(' · ');
  }, [place]);

  useLayoutEffect(() => keepFocusIn(main.current!), []);

  // A new page starts at its top, for the keyboard and screen readers too.
  const page = JSON.stringify([domain, place.group ?? place.view]);
  useEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [page]);

  let content = (
    <Loaded resource={domains.loading ? { ...domains, value: undefined } : domains}>
      {() => <Page key={page} domain={domain!} place={place} />}
    </Loaded>
  );
  if (refusal) content = <KeyPrompt wasRefused={refusal === 'wrong key'} onKey={changeKey} />;
  if (crash) content = <Failure title="This page could not be shown" error={crash} onRetry={recover} />;

  return (
    <>
      <button class="skip button" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <TopBar
        domain={refusal ? undefined : domain}
        domains={domains.value ?? []}
        onLock={key && !refusal ? () => changeKey(null) : undefined}
      />
      <main ref={main} tabIndex={-1}>
        <OutageNotice />
        {content}
      </main>
    </>
  );
}

function Page({ domain, place }: { domain: string; place: Place }): JSX.Element {
  if (place.group) return <GroupPage domain={domain} name={place.group} place={place} />;
  return place.view === 'new' ? <UploadPage domain={domain} /> : <GroupsPage domain={domain} />;
}
