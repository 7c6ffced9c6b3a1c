import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Translator } from '../i18n/translator.ts';

interface DeferredProps<Loaded> {
  readonly load: () => Promise<Loaded>;
  /** It loads again when this changes, and shows what it has meanwhile. */
  readonly version?: string;
  readonly translator: Translator;
  readonly children: (loaded: Loaded) => ComponentChildren;
}

/** Shows what is no part of the first load. Until then it says that it is loading, or offers another try. */
export function Deferred<Loaded>({
  load,
  version,
  translator: { t },
  children,
}: DeferredProps<Loaded>): VNode {
  const [outcome, setOutcome] = useState<{ readonly loaded: Loaded } | 'loading' | 'failed'>('loading');
  function request(): void {
    if (outcome === 'failed') setOutcome('loading');
    load().then(
      (loaded) => setOutcome({ loaded }),
      () => setOutcome('failed'),
    );
  }
  useLayoutEffect(request, [version]);

  if (outcome === 'loading') return <p role="status">{t('dialog.loading')}</p>;
  if (outcome !== 'failed') return <>{children(outcome.loaded)}</>;
  return (
    <>
      <p role="alert">{t('dialog.failed')}</p>
      <button type="button" class="plain" data-action="try-again" onClick={request}>
        {t('cover.retry')}
      </button>
    </>
  );
}
