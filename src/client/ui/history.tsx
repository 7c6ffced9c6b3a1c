import { ChevronLeft, ChevronRight } from 'lucide';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { refuse } from '../../engine/errors.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { PastPage, PastRound } from '../adapters/past-round.ts';
import type { Words } from '../i18n/words.ts';
import { Icon } from './icon.tsx';
import { PastRoundEntry } from './past-round.tsx';

export type HistorySource = (cursor?: string) => Promise<PastPage | ErrorReply>;

interface HistoryProps {
  readonly words: Words;
  readonly source: HistorySource;
  /** Absent while the table is too busy to play a round back. */
  readonly onPlayBack: ((past: PastRound) => void) | undefined;
}

export function History({ words, source, onPlayBack }: HistoryProps): VNode {
  const { t } = words;
  // The cursor of each page after the first, up to the one on show. A new list asks for the page again.
  const [cursors, setCursors] = useState<readonly string[]>([]);
  const [page, setPage] = useState<PastPage | ErrorReply | null>(null);
  useEffect(() => {
    let wanted = true;
    setPage(null);
    void source(cursors.at(-1))
      .catch((error: unknown) => refuse('unavailable', error instanceof Error ? error.message : ''))
      .then((answer) => wanted && setPage(answer));
    return () => (wanted = false);
  }, [cursors]);

  if (!page) return <p role="status">{t('history.loading')}</p>;
  if ('error' in page) {
    return (
      <>
        <p role="alert">{t(`refusal.${page.error.code}`)}</p>
        <p class="code" lang="en">
          {page.error.message}
        </p>
        <button type="button" class="plain" onClick={() => setCursors([...cursors])}>
          {t('cover.retry')}
        </button>
      </>
    );
  }
  const { rounds, next } = page;
  return (
    <>
      {rounds.length === 0 && <p>{t('history.empty')}</p>}
      {rounds.map((past) => (
        <PastRoundEntry
          key={past.record.proof.commitment}
          past={past}
          words={words}
          onPlayBack={onPlayBack}
        />
      ))}
      {(cursors.length > 0 || next !== null) && (
        <div class="buttons">
          <button
            type="button"
            class="plain"
            data-action="newer"
            disabled={cursors.length === 0}
            onClick={() => setCursors(cursors.slice(0, -1))}
          >
            <Icon shape={ChevronLeft} />
            {t('history.newer')}
          </button>
          <button
            type="button"
            class="plain"
            data-action="older"
            disabled={next === null}
            onClick={() => next !== null && setCursors([...cursors, next])}
          >
            {t('history.older')}
            <Icon shape={ChevronRight} />
          </button>
        </div>
      )}
    </>
  );
}
