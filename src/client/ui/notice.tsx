import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { phaseOf, type Notice } from '../game/state.ts';
import { bottomOf } from '../layout/geometry.ts';
import { noticeText } from './messages.ts';
import type { TableProps } from './props.ts';

const SHOWN_MS = 5000;

/** Says why a press did nothing, over the print on the felt. */
export function NoticeBanner({
  state,
  words,
  layout: { feltText: print, dealer, label: tag },
  reconnecting,
  pending = 0,
}: TableProps & { readonly reconnecting: boolean; readonly pending?: number }): VNode {
  const { notice } = state;
  const [expired, setExpired] = useState<Notice | null>(null);
  useEffect(() => {
    if (!notice) return undefined;
    const timer = setTimeout(() => setExpired(notice), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const held =
    phaseOf(state) === 'paused' && ((state.closed && 'closed') || (state.pause === 'on' && 'paused'));
  // While the cards are still being shown, the amount would give their result away.
  const owed = pending > 0 && (reconnecting || phaseOf(state) !== 'busy');
  // A long one grows only downwards, so that the dealer's total stays in view.
  const top = bottomOf(dealer) + tag * 0.5;
  const middle = print.y + print.radius - print.height * 0.66;
  return (
    <div class="notice" role="alert" style={{ top: `${top}px`, minHeight: `${2 * (middle - top)}px` }}>
      {reconnecting && (
        <p class="waiting" data-notice="reconnecting">
          {words.t('notice.reconnecting')}
        </p>
      )}
      {!reconnecting && held && <p data-notice={held}>{words.t(`notice.${held}`)}</p>}
      {!reconnecting && !held && notice && notice !== expired && (
        <p data-notice={notice.reason}>{noticeText(words, notice, state)}</p>
      )}
      {owed && <p data-pending={pending}>{words.t('notice.pending', { amount: words.money(pending) })}</p>}
    </div>
  );
}
