import { offerFor, priceOfOffer } from '../../engine/stakes.ts';
import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import { faceUp, returnedIn, type ShownRound } from '../game/shown-round.ts';
import type { GameState, Notice } from '../game/state.ts';
import { verdictOn } from '../game/verdict.ts';
import { boxName, handName, totalsOf } from '../i18n/phrases.ts';
import type { Words } from '../i18n/words.ts';

export interface Message {
  readonly title: string;
  readonly detail: string;
}

export function noticeText(words: Words, notice: Notice, { table: { limits } }: GameState): string {
  const { t, shortMoney } = words;
  switch (notice.reason) {
    case 'over-max':
      return t('notice.overMax', { max: shortMoney(limits.max) });
    case 'over-balance':
      return t('notice.overBalance');
    case 'no-bet':
      return t('notice.noBet');
    case 'no-hint':
      return t('notice.noHint');
    case 'hint':
      return t('notice.hint', { action: t(`action.${notice.best}`) });
    case 'under-min':
      return t('notice.underMin', { box: boxName(words, notice.box), min: shortMoney(limits.min) });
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
      return t(`notice.${notice.reason}`);
  }
}

export function offerMessage({ t, money }: Words, round: ShownRound, index: number): Message {
  const hand = at(round.hands, index);
  return offerFor(hand) === 'insurance'
    ? { title: t('offer.insurance'), detail: t('offer.insuranceCost', { amount: money(priceOfOffer(hand)) }) }
    : { title: t('offer.evenMoney'), detail: t('offer.evenMoneyWin', { amount: money(hand.stake) }) };
}

export function resultMessage({ t, money }: Words, round: ShownRound): Message {
  const verdict = verdictOn(round);
  return { title: t(`result.${verdict}`), detail: verdict === 'lost' ? '' : money(returnedIn(round)) };
}

export function totalInWords({ t }: Words, cards: readonly Card[], round: ShownRound): string {
  const { low, high } = totalsOf(cards, round);
  return low === undefined ? `${high}` : t('say.softTotal', { low, high });
}

export function turnText(words: Words, round: ShownRound, index: number): string {
  return words.t('say.turn', {
    who: handName(words, round, index),
    total: totalInWords(words, at(round.hands, index).cards, round),
    dealer: totalInWords(words, faceUp(round.dealer), round),
  });
}
