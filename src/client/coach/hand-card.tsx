import type { VNode } from 'preact';
import type { Card } from '../../engine/cards.ts';
import { total } from '../../engine/hand.ts';
import type { Action } from '../../engine/rules.ts';
import type { Translator } from '../i18n/translator.ts';
import { CONTROL_BUTTONS } from '../ui/buttons.tsx';
import { Cards } from '../ui/cards.tsx';
import { Icon } from '../ui/icon.tsx';
import type { Decision, Situation } from './grading.ts';

const OFFER_NAMES = { insurance: 'offer.insurance', 'even-money': 'offer.evenMoney' } as const;

/** A move as its button shows it. The icon tells the moves apart without their colours. */
export function MoveIcon({ action }: { readonly action: Action }): VNode {
  return (
    <span class="move" data-move={action}>
      <Icon shape={CONTROL_BUTTONS[action].icon} />
    </span>
  );
}

interface HandCardProps {
  readonly situation: Situation | Decision;
  readonly translator: Translator;
}

/** A hand against the dealer's card, with its best move, and the move that was made if there was one. */
export function HandCard({ situation, translator }: HandCardProps): VNode {
  const { t, money } = translator;
  const { hands, upCard, byChart, offer } = situation;
  const decision = 'chosen' in situation ? situation : undefined;
  const cost = decision?.cost ?? 0;
  // A move that ties with the best is as good.
  const best = decision && cost === 0 ? decision.chosen : situation.best;
  const move = (name: 'chosen' | 'best', action: Action): VNode => (
    <div class={name}>
      <dt>{t(`coach.${name}`)}</dt>
      <dd data-review={name}>
        <MoveIcon action={action} />
        <span>{t(`action.${action}`)}</span>
      </dd>
    </div>
  );
  const cards = (hand: readonly Card[], withTotal: boolean): VNode => (
    <Cards cards={hand} translator={translator}>
      {withTotal && <b translate={false}>{total(hand)}</b>}
    </Cards>
  );
  return (
    <article class="hand-card">
      <dl class="felt">
        <div>
          <dt>{t(offer ? OFFER_NAMES[offer] : 'coach.hand')}</dt>
          <dd>{hands.map((hand) => cards(hand, hands.length === 1))}</dd>
        </div>
        <div>
          <dt>{t('term.dealer')}</dt>
          <dd>{cards([upCard], false)}</dd>
        </div>
      </dl>
      <dl class="verdict">
        {decision && move('chosen', decision.chosen)}
        {move('best', best)}
        {cost > 0 && (
          <div class="cost">
            <dt>{t('coach.cost')}</dt>
            <dd data-review="mistake" data-amount={Math.round(cost)}>
              <bdi>{cost < 0.5 ? t('coach.under', { amount: money(1) }) : money(Math.round(cost))}</bdi>
            </dd>
          </div>
        )}
      </dl>
      {byChart !== situation.best && (
        <p class="note" data-review="exception">
          {t('coach.exception', { action: t(`action.${byChart}`) })}
        </p>
      )}
    </article>
  );
}
