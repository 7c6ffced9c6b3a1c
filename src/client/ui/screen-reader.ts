import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import type { Outcome } from '../../engine/payout.ts';
import { hasHoleCard, type Rules } from '../../engine/rules.ts';
import { totalStaked } from '../../engine/stakes.ts';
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

/**
 * Makes lines ready for a live region, and returns what adds them, which is quick enough for a frame. Each is a
 * node of its own, so none cuts off or replaces another.
 */
export function prepareAnnouncement(region: HTMLElement, lines: readonly string[]): () => void {
  while (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
  const nodes = lines.map((textContent) => Object.assign(document.createElement('p'), { textContent }));
  return () => region.append(...nodes);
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
  const describeCard = (who: string, card: Card, cards: readonly Card[]): string =>
    t('say.card', { who, card: cardName(translator, card), total: totalInWords(translator, cards, round) });
  const describeOutcome = (who: string, outcome: Outcome): string =>
    t('say.outcome', { who, outcome: t(`outcome.${outcome}`) });
  /** Adds what the stake's mark on the table says. */
  const withMark = (line: string, stake: number, returned: number): string => {
    const key = returned > stake ? 'say.won' : returned < stake ? 'say.lost' : 'say.stakeReturned';
    return `${line} ${t(key, { amount: money(Math.abs(returned - stake) || stake) })}`;
  };
  const describeLostInsurance = (): string =>
    withMark(t('say.insuranceLost'), totalStaked(insuranceOn(round.hands)), 0);
  const sentence = ({ title, detail }: Message): string => `${title} ${detail}`.trim();
  const dealer = faceUp(round.dealer);

  switch (event.type) {
    case 'card': {
      const { cards, stake } = at(round.hands, event.hand);
      const outcome = shownOutcome(round, event.hand);
      const card = describeCard(name(event.hand), event.card, cards);
      if (!outcome) return [card];
      const line = describeOutcome(name(event.hand), outcome);
      return [card, outcome === 'bust' ? withMark(line, stake, 0) : line];
    }
    case 'dealer-card':
    case 'revealed': {
      if (!event.card) return [t('say.faceDown')];
      const outcome = outcomeOfCards(dealer);
      return [
        describeCard(t('term.dealer'), event.card, dealer),
        ...(outcome ? [describeOutcome(t('term.dealer'), outcome)] : []),
        // With no hole card there is no peek, and the dealer's second card decides the insurance.
        ...(!hasHoleCard(rules) && dealer.length === 2 && round.insuranceLost
          ? [describeLostInsurance()]
          : []),
      ];
    }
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
      return [describeOutcome(name(event.hand), 'even-money')];
    case 'peek':
      return event.blackjack ? [] : [round.insuranceLost ? describeLostInsurance() : t('say.noBlackjack')];
    case 'turn':
      return [turnText(translator, rules, round, event.hand)];
    case 'doubled':
      return [t('say.doubled', { who: name(event.hand), amount: money(at(round.hands, event.hand).stake) })];
    case 'split': {
      const who = boxName(translator, rules, at(round.hands, event.hand).box);
      return [t(placeInBox(round, event.hand).of > 2 ? 'say.splitAgain' : 'say.split', { who })];
    }
    case 'surrendered': {
      const { stake } = at(round.hands, event.hand);
      return [withMark(describeOutcome(name(event.hand), 'surrender'), stake, stake / 2)];
    }
    case 'side-bets':
      return event.results.map(({ outcome, stake, returned, ...spot }) => {
        const who = spotName(translator, rules, spot);
        return returned > 0
          ? t('say.sideBetWon', {
              who,
              outcome: sideBetOutcomeText(translator, outcome),
              amount: money(returned),
            })
          : withMark(describeOutcome(who, 'lose'), stake, 0);
      });
    case 'settled': {
      const { title, detail } = resultMessage(translator, round);
      return [
        ...event.results.flatMap(({ outcome, returned, insuranceReturned }, hand) => {
          const line = describeOutcome(name(hand), outcome);
          // These were lost earlier, and must not sound like a second loss.
          const told = outcome === 'bust' || outcome === 'surrender';
          return [
            told ? line : withMark(line, at(round.hands, hand).stake, returned),
            ...(insuranceReturned ? [t('say.insurancePaid', { amount: money(insuranceReturned) })] : []),
          ];
        }),
        ...(round.sideBets ?? []).flatMap(({ returned, ...spot }) =>
          returned
            ? t('say.sideBetPaid', { who: spotName(translator, rules, spot), amount: money(returned) })
            : [],
        ),
        `${title}. ${detail}.`,
      ];
    }
    default:
      return [];
  }
}
