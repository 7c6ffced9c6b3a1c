import { rankOf, suitOf, type Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import { hardTotal, scoreOf, total } from '../../engine/hand.ts';
import { boxesOf, DEALER_STANDS_ON, hasHoleCard, type Odds, type Rules } from '../../engine/rules.ts';
import { offerFor, priceOfOffer } from '../../engine/stakes.ts';
import { baseLanguage } from '../../locale/language.ts';
import type { FinishedRound } from '../../protocol/history.ts';
import { faceUp, returnedIn, placeInBox, roundResultOf, type ShownRound } from '../game/shown-round.ts';
import type { Table } from '../../config/table.ts';
import type { SideBetResult } from '../../engine/side-bets.ts';
import { sum, type Spot } from '../game/betting.ts';
import { stakedIn } from '../game/state.ts';
import type { Translator } from './translator.ts';

export function gameName({ t }: Translator, { name, game }: Pick<Table, 'name' | 'game'>): string {
  return name ?? t(game ? `game.${game}` : 'cover.title');
}

/** By how many boxes there are, then by box: the deal starts at the dealer's left, which is the player's right. */
const BOX_NAMES = [
  ['only'],
  ['right', 'left'],
  ['right', 'middle', 'left'],
  ['farRight', 'right', 'left', 'farLeft'],
  ['farRight', 'right', 'middle', 'left', 'farLeft'],
] as const;

const HAND_NAMES = ['first', 'second', 'third', 'fourth'] as const;

export function boxName({ t }: Translator, rules: Rules, box: number): string {
  const names: readonly (typeof BOX_NAMES)[number][number][] = at(BOX_NAMES, boxesOf(rules) - 1);
  return t(`box.${at(names, box)}`);
}

export function spotName(translator: Translator, rules: Rules, { box, kind }: Spot): string {
  const { t } = translator;
  const name = boxName(translator, rules, box);
  return kind === 'main' ? name : t('hand.sideBet', { box: name, bet: t(`term.${kind}`) });
}

export function handName(translator: Translator, rules: Rules, round: ShownRound, index: number): string {
  const box = boxName(translator, rules, at(round.hands, index).box);
  const { place, of } = placeInBox(round, index);
  return of === 1 ? box : translator.t(`hand.${at(HAND_NAMES, place)}`, { box });
}

export function sideBetOutcomeText({ t }: Translator, outcome: SideBetResult['outcome']): string {
  return t(outcome === 'lose' ? 'outcome.lose' : `line.${outcome}`);
}

export function cardName({ t }: Translator, card: Card): string {
  return t('card.name', { rank: t(`card.rank.${rankOf(card)}`), suit: t(`card.suit.${suitOf(card)}`) });
}

export function oddsText({ t }: Translator, { pays, to }: Odds): string {
  return t('odds', { pays, to });
}

export function percentText({ locale }: Translator, fraction: number): string {
  return fraction.toLocaleString(locale, { style: 'percent', minimumFractionDigits: 2 });
}

export function dealerRule({ t }: Translator, rules: Rules, place: 'felt' | 'rules.game'): string {
  const totals = { draws: DEALER_STANDS_ON - 1, stands: DEALER_STANDS_ON };
  const rule = rules.dealerHitsSoft17 ? 'dealerHitsSoft' : 'dealerStands';
  return t(
    place === 'felt' ? `felt.${rule}` : `${place}.${rule}${hasHoleCard(rules) ? '' : 'NoHole'}`,
    totals,
  );
}

/** Both totals of a soft hand, for as long as the lower one can matter. */
export function totalsOf(cards: readonly Card[], round: ShownRound): { low?: number; high: number } {
  const low = hardTotal(scoreOf(cards));
  const high = total(cards);
  return low < high && high < 21 && round.stage !== 'settled' ? { low, high } : { high };
}

/** As a stopwatch shows it: 1:02:03. */
export function durationText(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const twoDigits = (count: number): string => String(Math.floor(count) % 60).padStart(2, '0');
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

/** The time of day, with the date if that is not today's. */
export function clockText({ locale }: Translator, time: number): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(locale, { timeStyle: 'short', dateStyle: today ? undefined : 'short' });
}

export function periodText(
  { language }: Translator,
  count: number,
  unit: 'hour' | 'minute' | 'second',
): string {
  return count.toLocaleString(`${language}-u-nu-latn`, { style: 'unit', unit, unitDisplay: 'long' });
}

/** A language's name for itself. */
export function languageName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}

/** A region that has another language than the texts would name the month in that one, so it gets a number. */
export function dateText({ language, locale }: Translator, date: Date, style: 'medium' | 'long'): string {
  const dateStyle = baseLanguage(locale) === baseLanguage(language) ? style : 'short';
  return date.toLocaleString(locale, { dateStyle, timeStyle: style });
}

export function roundTimeText(translator: Translator, record: FinishedRound): string {
  const time = record.startedAt ?? record.finishedAt;
  return time ? dateText(translator, new Date(time), 'medium') : '';
}

export interface Message {
  readonly title: string;
  readonly detail: string;
}

export function offerMessage({ t, money }: Translator, round: ShownRound, index: number): Message {
  const hand = at(round.hands, index);
  return offerFor(hand) === 'insurance'
    ? { title: t('offer.insurance'), detail: t('offer.insuranceCost', { amount: money(priceOfOffer(hand)) }) }
    : { title: t('offer.evenMoney'), detail: t('offer.evenMoneyWin', { amount: money(hand.stake) }) };
}

export function resultMessage({ t, money }: Translator, round: ShownRound): Message {
  const sums = { staked: money(stakedIn(round)), returned: money(returnedIn(round)) };
  return { title: t(`result.${roundResultOf(round)}`), detail: t('history.summary', sums) };
}

/** The lines that a box's side bets have made, and what they have won. It is net, as their marks on the felt are. */
export function sideBetsMessage(
  translator: Translator,
  round: ShownRound,
  box: number | null,
): Message | undefined {
  const won = (round.sideBets ?? []).flatMap(({ outcome, returned, ...bet }) =>
    bet.box === box && outcome && returned ? { outcome, gain: returned - bet.stake } : [],
  );
  if (won.length === 0) return undefined;
  return {
    title: won.map(({ outcome }) => sideBetOutcomeText(translator, outcome)).join(' + '),
    detail: translator.gain(sum(won.map(({ gain }) => gain))),
  };
}

export function totalInWords({ t }: Translator, cards: readonly Card[], round: ShownRound): string {
  const { low, high } = totalsOf(cards, round);
  return low === undefined ? `${high}` : t('say.softTotal', { low, high });
}

export function turnText(translator: Translator, rules: Rules, round: ShownRound, index: number): string {
  return translator.t('say.turn', {
    who: handName(translator, rules, round, index),
    total: totalInWords(translator, at(round.hands, index).cards, round),
    dealer: totalInWords(translator, faceUp(round.dealer), round),
  });
}
