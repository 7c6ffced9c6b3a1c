import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import { hasHoleCard, type Rules } from '../../engine/rules.ts';
import { stakeOn, type Spot } from '../game/betting.ts';
import type { TableEvent, TableView } from '../game/presenter.ts';
import {
  faceUp,
  insuranceOn,
  outcomeOfCards,
  placeInBox,
  shownOutcome,
  type ShownRound,
} from '../game/shown-round.ts';
import {
  boxName,
  cardName,
  handName,
  offerMessage,
  resultMessage,
  sideBetOutcomeText,
  spotName,
  totalInWords,
  turnText,
  type Message,
} from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';

/** More than a reader can fall behind by, and few enough to look back through. */
const LINES_KEPT = 40;

/** Adds lines to a live region. Each is a node of its own, so none cuts off or replaces another. */
export function announce(region: HTMLElement, lines: readonly string[]): void {
  region.append(...lines.map((textContent) => Object.assign(document.createElement('p'), { textContent })));
  while (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
}

/** What a screen reader is told of an event, once the table has shown it. */
export function describeEvent(
  translator: Translator,
  rules: Rules,
  event: TableEvent,
  { slip, rail, round }: TableView,
): string[] {
  const { t, shortMoney } = translator;
  const describeSpot = (spot: Spot): string =>
    t('controls.box', { box: spotName(translator, rules, spot), amount: shortMoney(stakeOn(slip, spot)) });
  const describeSlip = (): string[] => [...new Set(slip.map(describeSpot))];
  switch (event.type) {
    case 'chip-placed':
    case 'chip-taken':
      return [describeSpot(event.chip)];
    case 'bets-cleared':
      return [t('say.betsCleared')];
    case 'bets-changed':
      return describeSlip();
    case 'table-cleared':
      return [t('say.shuffled'), ...(rail ? describeSlip() : [])];
    case 'rail-moved':
    case 'opened':
      return [];
    default:
      return round ? describeRoundEvent(translator, rules, event, round) : [];
  }
}

function describeRoundEvent(
  translator: Translator,
  rules: Rules,
  event: TableEvent,
  round: ShownRound,
): string[] {
  const { t, money } = translator;
  const name = (hand: number): string => handName(translator, rules, round, hand);
  const describeCard = (
    who: string,
    card: Card,
    cards: readonly Card[],
    outcome: ReturnType<typeof shownOutcome>,
  ): string[] => [
    t('say.card', { who, card: cardName(translator, card), total: totalInWords(translator, cards, round) }),
    ...(outcome ? [t('say.outcome', { who, outcome: t(`outcome.${outcome}`) })] : []),
  ];
  const sentence = ({ title, detail }: Message): string => `${title} ${detail}`.trim();
  const dealer = faceUp(round.dealer);

  switch (event.type) {
    case 'card':
      return describeCard(
        name(event.hand),
        event.card,
        at(round.hands, event.hand).cards,
        shownOutcome(round, event.hand),
      );
    case 'dealer-card':
    case 'revealed':
      if (!event.card) return [t('say.faceDown')];
      return [
        ...describeCard(t('term.dealer'), event.card, dealer, outcomeOfCards(dealer)),
        // With no hole card there is no peek, and the dealer's second card decides the insurance.
        ...(!hasHoleCard(rules) && dealer.length === 2 && round.insuranceLost
          ? [t('say.insuranceLost')]
          : []),
      ];
    case 'offer':
      return [
        t('say.offer', {
          who: name(event.hand),
          offer: sentence(offerMessage(translator, round, event.hand)),
        }),
      ];
    case 'insured':
      return [t('say.insured', { who: name(event.hand), amount: money(event.stake) })];
    case 'even-money':
      return [t('say.outcome', { who: name(event.hand), outcome: t('outcome.even-money') })];
    case 'peek':
      return event.blackjack ? [] : [t(round.insuranceLost ? 'say.insuranceLost' : 'say.noBlackjack')];
    case 'turn':
      return [turnText(translator, rules, round, event.hand)];
    case 'doubled':
      return [t('say.doubled', { who: name(event.hand), amount: money(at(round.hands, event.hand).stake) })];
    case 'split': {
      const who = boxName(translator, rules, at(round.hands, event.hand).box);
      return [t(placeInBox(round, event.hand).of > 2 ? 'say.splitAgain' : 'say.split', { who })];
    }
    case 'surrendered':
      return [t('say.outcome', { who: name(event.hand), outcome: t('outcome.surrender') })];
    case 'side-bets':
      return event.results.map((result) =>
        t(result.returned > 0 ? 'say.sideBetWon' : 'say.outcome', {
          who: spotName(translator, rules, result),
          outcome: sideBetOutcomeText(translator, result.outcome),
          amount: money(result.returned),
        }),
      );
    case 'settled':
      return [
        ...event.results.flatMap(({ outcome }, hand) => [
          t('say.outcome', { who: name(hand), outcome: t(`outcome.${outcome}`) }),
          ...insuranceOn([at(round.hands, hand)]).flatMap(({ returned }) =>
            returned ? t('say.insurancePaid', { amount: money(returned) }) : [],
          ),
        ]),
        ...(round.sideBets ?? []).flatMap(({ returned, ...spot }) =>
          returned
            ? t('say.sideBetPaid', { who: spotName(translator, rules, spot), amount: money(returned) })
            : [],
        ),
        sentence(resultMessage(translator, round)),
      ];
    default:
      return [];
  }
}
