import type { VNode } from 'preact';
import { lossLeft } from '../../protocol/session-limits.ts';
import type { LimitKind, ShownLimits } from '../game/session-limits.ts';
import { clockText, durationText, periodText } from '../i18n/phrases.ts';
import type { TableProps } from './props.ts';
import { useNow } from './regulatory-bar.tsx';
import { FigureRow, TimeAndNet } from './sitting-figures.tsx';

const TOTALS = ['openingBalance', 'staked', 'won', 'lost'] as const;

/** The sitting's totals and what is left of the limits. The state holds only rounds that the table has shown. */
export function SessionOverview(props: TableProps): VNode {
  const { state, translator } = props;
  const { t, money } = translator;
  const { sitting, sessionLimits, stop } = state;
  const { totals } = sitting;
  const now = useNow(!stop);
  return (
    <>
      <div class="overview">
        {totals && (
          <dl class="figures">
            {TOTALS.map((name) => (
              <FigureRow
                name={name}
                label={t(`session.${name}`)}
                amount={totals[name]}
                text={money(totals[name])}
              />
            ))}
          </dl>
        )}
        <dl class="figures">
          <TimeAndNet {...props} />
          {sessionLimits && <LimitRows limits={sessionLimits} now={now} {...props} />}
        </dl>
      </div>
      <small>{t('session.note')}</small>
    </>
  );
}

/** After a stop, what is left is of no use, and naming it could only tempt. */
function LimitRows({
  limits,
  now,
  state: { stop, sitting },
  translator,
}: TableProps & { readonly limits: ShownLimits; readonly now: number }): VNode {
  const { t, money, gain } = translator;
  // Limits can outlast a sitting, whose totals then do not explain the stop.
  const net = sitting.net === -limits.lost ? undefined : t('sitting.net', { amount: gain(-limits.lost) });
  const left = (what: string): string | undefined => (stop ? undefined : t('limits.left', { what }));
  return (
    <>
      <FigureRow
        name="time-limit"
        label={t('limits.time')}
        amount={limits.minutes}
        text={periodText(translator, limits.minutes, 'minute')}
        note={left(durationText(Math.max(0, limits.endsAt - now)))}
      />
      <FigureRow
        name="loss-limit"
        label={t('limits.loss')}
        amount={limits.loss}
        text={money(limits.loss)}
        note={left(money(lossLeft(limits))) ?? net}
      />
    </>
  );
}

export function LimitReached({ kind, ...props }: TableProps & { readonly kind: LimitKind }): VNode {
  const { translator, state } = props;
  const { t } = translator;
  // Rounded up, so that the time which is named is never too early.
  const lapsesAt = Math.ceil((state.sessionLimits?.lapsesAt ?? 0) / 60_000) * 60_000;
  return (
    <>
      <p role="alert" data-limit={kind}>
        <strong>{t(`limits.reached.${kind}`)}</strong>{' '}
        {t('limits.break', { time: clockText(translator, lapsesAt) })}
      </p>
      <SessionOverview {...props} />
    </>
  );
}

const CHECK_MINUTES = [1, 5, 10, 15, 20, 30, 45, 60, 90, 120, 240, 480];

export function CheckIntervalChoice({ state: { table, sitting }, game, translator }: TableProps): VNode {
  const longest = table.jurisdiction.realityCheckMinutes;
  const chosen = Math.min(sitting.checkMinutes ?? longest, longest);
  const options = new Set([...CHECK_MINUTES.filter((minutes) => minutes < longest), chosen, longest]);
  return (
    <label class="row choice">
      <span>{translator.t('settings.checkInterval')}</span>
      <select
        name="checkInterval"
        value={chosen}
        onChange={({ currentTarget }) => game.session.chooseCheckInterval(Number(currentTarget.value))}
      >
        {[...options]
          .sort((a, b) => a - b)
          .map((minutes) => (
            <option key={minutes} value={minutes}>
              {periodText(translator, minutes, 'minute')}
            </option>
          ))}
      </select>
    </label>
  );
}
