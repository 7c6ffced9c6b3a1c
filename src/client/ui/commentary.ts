import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import { betsOn } from '../game/bet-slip.ts';
import type { Cue, TableView } from '../game/cues.ts';
import { faceUp, type ShownRound } from '../game/shown-round.ts';
import { plainToSee, standingOf } from '../game/verdict.ts';
import { boxName, cardName, handName } from '../i18n/phrases.ts';
import type { Words } from '../i18n/words.ts';
import { offerMessage, resultMessage, totalInWords, turnText, type Message } from './messages.ts';

/** What a screen reader is told of a cue, once the table has shown it. */
export function commentOn(words: Words, cue: Cue, { slip, round }: TableView): string[] {
  const { t, shortMoney } = words;
  switch (cue.type) {
    case 'chip-placed':
    case 'chip-taken':
      return [
        t('controls.box', {
          box: boxName(words, cue.chip.box),
          amount: shortMoney(at(betsOn(slip), cue.chip.box)),
        }),
      ];
    case 'bets-cleared':
      return [t('say.betsCleared')];
    case 'table-cleared':
      return [t('say.shuffled')];
    case 'rail-moved':
    case 'opened':
      return [];
    default:
      return round ? commentOnRound(words, cue, round) : [];
  }
}

function commentOnRound(words: Words, cue: Cue, round: ShownRound): string[] {
  const { t, money } = words;
  const name = (hand: number): string => handName(words, round, hand);
  const told = (
    who: string,
    card: Card,
    cards: readonly Card[],
    standing: ReturnType<typeof standingOf>,
  ): string[] => [
    t('say.card', { who, card: cardName(words, card), total: totalInWords(words, cards, round) }),
    ...(standing ? [t('say.outcome', { who, outcome: t(`outcome.${standing}`) })] : []),
  ];
  const sentence = ({ title, detail }: Message): string => `${title} ${detail}`.trim();
  const dealer = faceUp(round.dealer);

  switch (cue.type) {
    case 'card':
      return told(name(cue.hand), cue.card, at(round.hands, cue.hand).cards, standingOf(round, cue.hand));
    case 'dealer-card':
    case 'revealed':
      return cue.card ? told(t('term.dealer'), cue.card, dealer, plainToSee(dealer)) : [t('say.faceDown')];
    case 'offer':
      return [t('say.offer', { who: name(cue.hand), offer: sentence(offerMessage(words, round, cue.hand)) })];
    case 'insured':
      return [t('say.insured', { who: name(cue.hand), amount: money(cue.stake) })];
    case 'even-money':
      return [t('say.outcome', { who: name(cue.hand), outcome: t('outcome.even-money') })];
    case 'peek':
      return cue.blackjack ? [] : [t(round.insuranceLost ? 'say.insuranceLost' : 'say.noBlackjack')];
    case 'turn':
      return [turnText(words, round, cue.hand)];
    case 'doubled':
      return [t('say.doubled', { who: name(cue.hand), amount: money(at(round.hands, cue.hand).stake) })];
    case 'split':
      return [t('say.split', { who: boxName(words, at(round.hands, cue.hand).box) })];
    case 'settled':
      return [
        ...cue.results.flatMap(({ outcome, insuranceReturned }, hand) => [
          t('say.outcome', { who: name(hand), outcome: t(`outcome.${outcome}`) }),
          ...(insuranceReturned > 0 ? [t('say.insurancePaid', { amount: money(insuranceReturned) })] : []),
        ]),
        sentence(resultMessage(words, round)),
      ];
    default:
      return [];
  }
}
