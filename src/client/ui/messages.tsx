import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { lossLeft } from '../../protocol/session-limits.ts';
import { limitsOf } from '../game/limits.ts';
import { isInPlay, phaseOf, type GameState, type Notice } from '../game/state.ts';
import { clockText, gameName, spotName } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { FittedText } from './fitted-text.tsx';
import { rectStyle, type TableProps } from './props.ts';

const SHOWN_MS = 5000;

/** These stay until the next press, for a player who looked away. */
const LASTING: readonly Notice['reason'][] = ['no-stake', 'other-table', 'confirm', 'limits-kept'];

interface MessagesProps extends TableProps {
  readonly reconnecting: boolean;
  readonly pendingReturn?: number;
  readonly unchecked?: boolean;
}

/** The line beside the buttons. It says why a press did nothing, and otherwise holds the recent results. */
export function Messages({ reconnecting, pendingReturn = 0, unchecked, ...props }: MessagesProps): VNode {
  const { state, translator, layout } = props;
  const { t } = translator;
  const { notice, advice, round, sessionLimits: limits } = state;
  const [expired, setExpired] = useState<Notice | null>(null);
  useEffect(() => {
    if (!notice || LASTING.includes(notice.reason)) return undefined;
    const timer = setTimeout(() => setExpired(notice), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const pause =
    phaseOf(state) === 'paused' &&
    !state.stop &&
    ((state.closed && 'closed') || (state.hostPause === 'on' && 'paused'));
  const status = reconnecting ? 'reconnecting' : pause;
  // While the cards are still being shown, the amount would give their result away.
  const owed = pendingReturn > 0 && (reconnecting || phaseOf(state) !== 'busy');
  const noticeShown = !status && notice && notice !== expired;
  // The line has room for one notice, or for both warnings.
  const near = status || noticeShown || state.playback ? [] : state.nearLimits;
  const lines = [
    status && <span data-notice={status}>{t(`notice.${status}`)}</span>,
    noticeShown && <span data-notice={notice.reason}>{noticeText(translator, notice, state)}</span>,
    ...near.map(
      (kind) =>
        limits && (
          <span data-warning={kind}>
            {t(`notice.near.${kind}`, {
              time: clockText(translator, limits.endsAt),
              amount: translator.shortMoney(lossLeft(limits)),
            })}
          </span>
        ),
    ),
    advice && !state.playback && (
      <span data-notice="hint">
        {t(round?.stage === 'offer' ? 'notice.offerHint' : 'notice.hint', {
          action: t(`action.${advice.best}`),
        })}
      </span>
    ),
    owed && (
      <span data-pending={pendingReturn}>
        {t('notice.pending', { amount: translator.money(pendingReturn) })}
      </span>
    ),
    unchecked && !state.busy && !isInPlay(state) && <span data-unchecked>{t('notice.unchecked')}</span>,
  ];
  const speaking = lines.some(Boolean);
  const { messages } = layout.controls;
  return (
    <div class={speaking ? 'messages speaking' : 'messages'} style={messages && rectStyle(messages)}>
      <div class="notice" role="alert">
        {speaking && <p>{lines}</p>}
      </div>
      {!speaking && !state.playback && <Record {...props} />}
    </div>
  );
}

/** What the last rounds won or lost, and the id by which support knows the round. */
function Record({ state: { recent, roundId }, translator, layout }: TableProps): VNode {
  const { t, figure } = translator;
  return (
    <div class="record">
      <div class="recent">
        <p id="recent-title">{t('controls.recent')}</p>
        <ol aria-labelledby="recent-title" translate={false}>
          {recent.map(({ staked, returned }) => {
            const net = returned - staked;
            return (
              <li class={net > 0 ? 'ahead' : undefined} data-recent={net}>
                <bdi dir="ltr">{(net > 0 ? '+' : net < 0 ? '-' : '') + figure(Math.abs(net))}</bdi>
              </li>
            );
          })}
        </ol>
      </div>
      {roundId && (
        <div data-round-id={roundId}>
          <p>{t('history.id')}</p>
          <FittedText class="id" figure text={roundId} layout={layout} />
        </div>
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
    case 'double-over-max':
      return t('notice.doubleOverMax', { max: shortMoney(notice.max) });
    case 'confirm':
      return t(`notice.confirm.${notice.action}`, {
        total: notice.total,
        action: t(`action.${notice.action}`),
      });
    case 'under-min':
      return t('notice.underMin', {
        box: spotName(translator, table.rules, notice),
        min: shortMoney(limitsOf(table, notice.kind).min),
      });
    case 'cannot-afford':
      return t('notice.cannotAfford', { amount: shortMoney(notice.amount) });
    case 'over-loss-limit':
      return t('notice.overLossLimit', { amount: shortMoney(notice.amount) });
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
    case 'limits-kept':
      return t(`notice.${notice.reason}`);
  }
}
