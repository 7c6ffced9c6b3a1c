import { ChevronLeft, ChevronRight } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Table } from '../../config/table.ts';
import { refuse } from '../../engine/errors.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { messageOf } from '../boot/fatal-error.ts';
import type { CheckedHistory, CheckedRound, HistorySource } from '../fairness/checker.ts';
import type { Translator } from '../i18n/translator.ts';
import { HistoryEntry } from './history-entry.tsx';
import { Icon } from './icon.tsx';

interface HistoryProps {
  readonly translator: Translator;
  readonly table: Table;
  readonly source: HistorySource;
  readonly canSave: boolean;
  /** Absent while the table is too busy to play a round back. */
  readonly onPlayBack: ((checked: CheckedRound) => void) | undefined;
}

export function History({ translator, table, source, canSave, onPlayBack }: HistoryProps): VNode {
  const { t } = translator;
  // The cursor of each page after the first, up to the one on show. A new list asks for the page again.
  const [cursors, setCursors] = useState<readonly string[]>([]);
  const [page, setPage] = useState<CheckedHistory | ErrorReply | null>(null);
  useLayoutEffect(() => {
    let wanted = true;
    setPage(null);
    void source(cursors.at(-1))
      .catch((error: unknown) => refuse('unavailable', messageOf(error)))
      .then((answer) => wanted && setPage(answer));
    return () => (wanted = false);
  }, [cursors]);

  if (!page) return <p role="status">{t('history.loading')}</p>;
  const retry = (
    <button type="button" class="plain" onClick={() => setCursors([...cursors])}>
      {t('cover.retry')}
    </button>
  );
  if ('error' in page) {
    return (
      <>
        <p role="alert">{t(`refusal.${page.error.code}`)}</p>
        <p class="code" lang="en">
          {page.error.message}
        </p>
        {retry}
      </>
    );
  }
  const { rounds, next } = page;
  return (
    <>
      {rounds.length === 0 && <p>{t('history.empty')}</p>}
      {rounds.some(({ unchecked }) => unchecked) && retry}
      {rounds.map((checked) => (
        <HistoryEntry
          key={checked.record.proof.commitment}
          checked={checked}
          table={table}
          translator={translator}
          canSave={canSave}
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
