import { offerFor, priceOfOffer } from '../../engine/actions.ts';
import { at } from '../../engine/list.ts';
import { returnedIn, type ShownRound } from '../game/shown-round.ts';
import type { GameState, Notice } from '../game/state.ts';
import { verdictOn } from '../game/verdict.ts';
import { boxName } from '../i18n/phrases.ts';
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
    case 'under-min':
      return t('notice.underMin', { box: boxName(words, notice.box), min: shortMoney(limits.min) });
    case 'cannot-afford':
      return t('notice.cannotAfford', { amount: shortMoney(notice.amount) });
    case 'refused':
      return t('notice.refused', { code: notice.code });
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
