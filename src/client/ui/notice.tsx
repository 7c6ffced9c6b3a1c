import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { limitsOf } from '../game/limits.ts';
import { isInPlay, phaseOf, roundOnShow, type GameState, type Notice } from '../game/state.ts';
import { gameName, spotName } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { noticePlace } from '../layout/arrangement.ts';
import { TOUCH_TARGET } from '../layout/controls.ts';
import type { TableProps } from './props.ts';

const SHOWN_MS = 5000;

/** These stay until the next press, for a player who looked away. */
const LASTING: readonly Notice['reason'][] = ['no-stake', 'other-table'];

interface NoticeBannerProps extends TableProps {
  readonly reconnecting: boolean;
  readonly pendingReturn?: number;
  readonly unchecked?: boolean;
}

/** Says why a press did nothing. */
export function NoticeBanner({
  state,
  translator,
  layout,
  reconnecting,
  pendingReturn = 0,
  unchecked = false,
}: NoticeBannerProps): VNode {
  const { notice } = state;
  const [expired, setExpired] = useState<Notice | null>(null);
  useEffect(() => {
    if (!notice || LASTING.includes(notice.reason)) return undefined;
    const timer = setTimeout(() => setExpired(notice), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const pause =
    phaseOf(state) === 'paused' && ((state.closed && 'closed') || (state.hostPause === 'on' && 'paused'));
  // While the cards are still being shown, the amount would give their result away.
  const owed = pendingReturn > 0 && (reconnecting || phaseOf(state) !== 'busy');
  const round = roundOnShow(state);
  const { stacked, bottomBar } = layout.controls;
  // While a hand is played, stacked wings are empty, and there a notice hides nothing.
  const inWings = stacked && !state.playback && round?.stage === 'play';
  const place = useMemo(
    () =>
      inWings
        ? { bottom: bottomBar + 2, minHeight: TOUCH_TARGET }
        : noticePlace(layout, round, state.enlarged),
    [layout, round, state.enlarged],
  );
  const style = Object.fromEntries(Object.entries(place).map(([name, pixels]) => [name, `${pixels}px`]));
  return (
    <div class={inWings ? 'notice in-wings' : 'notice'} role="alert" style={style}>
      {reconnecting && (
        <p class="waiting" data-notice="reconnecting">
          {translator.t('notice.reconnecting')}
        </p>
      )}
      {!reconnecting && pause && <p data-notice={pause}>{translator.t(`notice.${pause}`)}</p>}
      {!reconnecting && !pause && notice && notice !== expired && (
        <p data-notice={notice.reason}>{noticeText(translator, notice, state)}</p>
      )}
      {owed && (
        <p data-pending={pendingReturn}>
          {translator.t('notice.pending', { amount: translator.money(pendingReturn) })}
        </p>
      )}
      {unchecked && !state.busy && !isInPlay(state) && (
        <p data-unchecked>{translator.t('notice.unchecked')}</p>
      )}
    </div>
  );
}

function noticeText(translator: Translator, notice: Notice, { table }: GameState): string {
  const { t, shortMoney } = translator;
  switch (notice.reason) {
    case 'over-max':
      return t('notice.overMax', { max: shortMoney(table.limits.max) });
    case 'side-over-max':
      return t('notice.sideOverMax', { max: shortMoney(limitsOf(table, 'pairs').max) });
    case 'needs-main-bet':
      return t('notice.needsMainBet');
    case 'other-table':
    case 'own-table':
      return t(`notice.${notice.reason}`, { game: gameName(translator, table) });
    case 'over-balance':
      return t('notice.overBalance');
    case 'no-bet':
      return t('notice.noBet');
    case 'no-hint':
      return t('notice.noHint');
    case 'hint':
      return t('notice.hint', { action: t(`action.${notice.best}`) });
    case 'under-min':
      return t('notice.underMin', {
        box: spotName(translator, table.rules, notice),
        min: shortMoney(limitsOf(table, notice.kind).min),
      });
    case 'cannot-afford':
      return t('notice.cannotAfford', { amount: shortMoney(notice.amount) });
    case 'refused':
      return t(`refusal.${notice.code}`);
    case 'resumed':
    case 'caught-up':
    case 'ended-elsewhere':
    case 'new-table':
    case 'void':
    case 'player-limit':
    case 'wallet-refuses':
    case 'no-stake':
    case 'reconnected':
      return t(`notice.${notice.reason}`);
  }
}
