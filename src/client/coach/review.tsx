// Fetched when the review is first opened.
import { ArrowDown, GraduationCap, Scale } from 'lucide';
import type { VNode } from 'preact';
import { phaseOf } from '../game/state.ts';
import type { Translator } from '../i18n/translator.ts';
import { Deferred } from '../ui/deferred.tsx';
import type { PageProps } from '../ui/dialog-props.ts';
import { Icon } from '../ui/icon.tsx';
import { jumpTo } from '../ui/jump-to.ts';
import { CHART_ID, MARKED_CELL_ID, StrategyChart } from './chart.tsx';
import type { Review, Tally } from './grading.ts';
import { HandCard } from './hand-card.tsx';
import './review.css';

export function ReviewPage({ coach, state, translator }: PageProps): VNode {
  return (
    <Deferred
      load={() => coach.review()}
      version={`${state.revision} ${phaseOf(state)}`}
      translator={translator}
    >
      {(review) => <Sections review={review} translator={translator} />}
    </Deferred>
  );
}

interface SectionProps {
  readonly review: Review;
  readonly translator: Translator;
}

function Sections({ review, translator }: SectionProps): VNode {
  const { t } = translator;
  const { tally, chart, current } = review;
  const { dearest, last } = tally;
  return (
    <>
      <div class="overview">
        <section class="score">
          {tally.decisions > 0 ? (
            <Score tally={tally} translator={translator} />
          ) : (
            <Empty translator={translator} />
          )}
          <button
            type="button"
            class="plain"
            data-action="chart"
            onClick={() => (current?.place ? jumpTo(MARKED_CELL_ID, 'middle') : jumpTo(CHART_ID))}
          >
            {t('coach.chart.title')}
            <Icon shape={ArrowDown} />
          </button>
        </section>
        {tally.rounds > 0 && <Money review={review} translator={translator} />}
      </div>
      <p class="edge">
        <Icon shape={Scale} />
        <span>{t('coach.edge')}</span>
      </p>
      {dearest.length > 0 && (
        <section data-review="dearest">
          <h3>{t('coach.dearest')}</h3>
          <div class="hands">
            {dearest.map((decision) => (
              <HandCard key={decision.number} situation={decision} translator={translator} />
            ))}
          </div>
        </section>
      )}
      {last && !dearest.some(({ number }) => number === last.number) && (
        <section data-review="last">
          <h3>{t('coach.last')}</h3>
          <div class="hands">
            <HandCard situation={last} translator={translator} />
          </div>
        </section>
      )}
      <StrategyChart chart={chart} current={current} translator={translator} />
    </>
  );
}

function Empty({ translator: { t } }: { readonly translator: Translator }): VNode {
  return (
    <div class="empty" data-review="empty">
      <div class="ring">
        <Icon shape={GraduationCap} />
      </div>
      <div>
        <h3>{t('coach.empty')}</h3>
        <p>{t('coach.about')}</p>
      </div>
    </div>
  );
}

function Score({ tally, translator }: { readonly tally: Tally; readonly translator: Translator }): VNode {
  const { t, locale } = translator;
  // Rounded down, so that only faultless play reads 100%.
  const percent = Math.floor((100 * (tally.decisions - tally.mistakes)) / tally.decisions);
  return (
    <div class="figures">
      <p class="ring" style={{ '--share': `${percent}%` }}>
        <b data-review="share" translate={false}>
          {(percent / 100).toLocaleString(locale, { style: 'percent' })}
        </b>
        <span>{t('coach.share')}</span>
      </p>
      <dl>
        {(['decisions', 'mistakes', 'rounds'] as const).map((count) => (
          <div key={count}>
            <dt>{t(`coach.${count}`)}</dt>
            <dd data-review={count} translate={false}>
              {tally[count].toLocaleString(locale)}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** The three parts are drawn to one scale, from a common zero. Good luck and bad look alike. */
function Money({ review: { money, tally }, translator }: SectionProps): VNode {
  const { t, gain } = translator;
  const parts = [
    {
      name: 'expected',
      amount: money.expected,
      label: t('coach.money.expected'),
      note: t('coach.money.expectedNote', { amount: translator.money(money.openingBets) }),
    },
    { name: 'cost', amount: 0 - money.cost, label: t('coach.mistakes'), note: t('coach.money.costNote') },
    { name: 'luck', amount: money.luck, label: t('coach.money.luck'), note: t('coach.money.luckNote') },
  ];
  const amounts = parts.map(({ amount }) => amount);
  const [least, most] = [Math.min(0, ...amounts), Math.max(0, ...amounts)];
  const share = (amount: number): string => `${(100 * amount) / (most - least || 1)}%`;
  const figure = (name: string, amount: number): VNode => (
    <dd class="amount" data-review={name} data-amount={amount} translate={false}>
      <bdi>{gain(amount)}</bdi>
    </dd>
  );
  return (
    <section class="money" style={{ '--zero': share(-least) }}>
      <h3>{t('coach.money.title')}</h3>
      <dl>
        {parts.map(({ name, amount, label, note }) => (
          <div key={name} class={name}>
            <dt>{label}</dt>
            {figure(name, amount)}
            <dd class="note">
              {note}
              <span class="track">
                {amount !== 0 && (
                  <i style={{ left: share(Math.min(amount, 0) - least), width: share(Math.abs(amount)) }} />
                )}
              </span>
            </dd>
          </div>
        ))}
        <div class="total">
          <dt>{t('coach.money.result')}</dt>
          {figure('result', money.result)}
        </div>
      </dl>
      {(tally.leftOut || tally.open) && (
        <p class="note" data-review="left-out">
          {t('coach.money.leftOut')}
        </p>
      )}
    </section>
  );
}
