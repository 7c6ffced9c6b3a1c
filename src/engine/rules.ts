// Every decision that the rules make is here. The engine, the analyser and the strategy all ask this module.
import { ACE, TEN } from './cards.ts';
import type { Score } from './hand.ts';
import { paytablesOf, type Paytables } from './side-bets.ts';

export interface Odds {
  readonly pays: number;
  readonly to: number;
}

export const INSURANCE_ODDS: Odds = { pays: 2, to: 1 };
export const EVEN_ODDS: Odds = { pays: 1, to: 1 };
export const BLACKJACK_ODDS = { '3:2': { pays: 3, to: 2 }, '6:5': { pays: 6, to: 5 } } as const;

/** The totals that may be doubled. Two cards with an ace make 12 or more, so the short ranges are of hard totals. */
export const DOUBLE_RANGES = {
  any: { low: 4, high: 20 },
  '9-11': { low: 9, high: 11 },
  '10-11': { low: 10, high: 11 },
} as const;

export interface Rules {
  readonly decks: number;
  readonly dealerHitsSoft17: boolean;
  readonly doubleAfterSplit: boolean;
  readonly boxes?: number;
  readonly doubleOn?: keyof typeof DOUBLE_RANGES;
  /** The most hands that one box may become. */
  readonly splitHands?: number;
  readonly resplitAces?: boolean;
  /** Late surrender. */
  readonly surrender?: boolean;
  /** False is the European deal. */
  readonly holeCard?: boolean;
  readonly blackjackPays?: keyof typeof BLACKJACK_ODDS;
  readonly sideBets?: Paytables;
}

/** Rules in which none is left out. */
export type FullRules = { readonly [Name in keyof Rules]-?: NonNullable<Rules[Name]> };

/** The classic game, as a record holds it. */
export const DEFAULT_RULES: Rules = { decks: 6, dealerHitsSoft17: false, doubleAfterSplit: true };

/** A record leaves these out, so none of them may ever change. */
const OPTIONAL: Omit<FullRules, 'decks' | 'dealerHitsSoft17' | 'doubleAfterSplit'> = {
  boxes: 3,
  doubleOn: 'any',
  splitHands: 2,
  resplitAces: false,
  surrender: false,
  holeCard: true,
  blackjackPays: '3:2',
  sideBets: {},
};

export const MAX_DECKS = 8;
export const MAX_BOXES = 5;
export const MAX_SPLIT_HANDS = 4;
export const DEALER_STANDS_ON = 17;

export function fullRules(rules: Rules): FullRules {
  return { ...OPTIONAL, ...shortRules(rules) };
}

/** Rules as they are stored and sent: an optional one only where it differs from its default. */
export function shortRules(rules: Rules): Rules {
  const { decks, dealerHitsSoft17, doubleAfterSplit } = rules;
  return { decks, dealerHitsSoft17, doubleAfterSplit, ...Object.fromEntries(changedRules(rules)) };
}

function changedRules(rules: Rules): [keyof Rules, unknown][] {
  return (Object.entries(OPTIONAL) as [keyof Rules, unknown][])
    .filter(([name, usual]) => JSON.stringify(rules[name] ?? usual) !== JSON.stringify(usual))
    .map(([name]) => [name, rules[name]]);
}

/** A short name that differs for any two sets of rules, such as "6 S17 DAS" or "8 S17 DAS splitHands=4 surrender". */
export function rulesKey(rules: Rules): string {
  const changes = changedRules(rules).flatMap(([name, value]) => {
    if (name !== 'sideBets') return value === true ? name : `${name}=${String(value)}`;
    return paytablesOf(rules).map(({ kind, lines }) => `${kind}=${lines.map(({ odds }) => odds).join('/')}`);
  });
  const { decks, dealerHitsSoft17, doubleAfterSplit } = rules;
  return [decks, dealerHitsSoft17 ? 'H17' : 'S17', doubleAfterSplit ? 'DAS' : 'NDAS', ...changes].join(' ');
}

/** The same for all rules whose main game has the same return, which is that of one box with no side bet. */
export function mainGameKey(rules: Rules): string {
  return rulesKey({ ...rules, boxes: OPTIONAL.boxes, sideBets: OPTIONAL.sideBets });
}

export function contradictionIn(rules: Rules): string | undefined {
  if (rules.resplitAces && splitHandsOf(rules) <= 2) {
    return 'resplitAces needs splitHands of 3 or 4, since with 2 no hand can be split again';
  }
  if (rules.surrender && !hasHoleCard(rules)) {
    return 'surrender needs holeCard, since a player may surrender only after the peek';
  }
  return undefined;
}

export function boxesOf(rules: Rules): number {
  return rules.boxes ?? OPTIONAL.boxes;
}

export function splitHandsOf(rules: Rules): number {
  return rules.splitHands ?? OPTIONAL.splitHands;
}

export function hasHoleCard(rules: Rules): boolean {
  return rules.holeCard ?? OPTIONAL.holeCard;
}

export function blackjackOdds(rules: Rules): Odds {
  return BLACKJACK_ODDS[rules.blackjackPays ?? OPTIONAL.blackjackPays];
}

const PLAYS = ['hit', 'stand', 'double', 'split', 'surrender'] as const;
export const ACTIONS = [...PLAYS, 'accept', 'decline', 'accept-all', 'decline-all'] as const;

/** What a player does with a hand. */
export type Play = (typeof PLAYS)[number];
/** A play, or an answer to an offer of insurance or even money. */
export type Action = (typeof ACTIONS)[number];

/** All that the rules need to know of a hand. The analyser has no cards, only their values. */
export interface HandSummary {
  readonly total: number;
  readonly cardCount: number;
  readonly firstValue: number;
  readonly secondValue: number;
  /** How many hands its box holds: 1 until a split. */
  readonly handsInBox: number;
}

/** False for a hand that stands by itself or is bust. */
export function hasChoice(rules: Rules, hand: HandSummary): boolean {
  return hand.total < 21 && (!isSplitAce(hand) || maySplit(rules, hand));
}

/** The plays that are open to a hand that has a choice. */
export function allowedPlays(rules: Rules, hand: HandSummary): Play[] {
  if (isSplitAce(hand)) return ['stand', 'split'];
  const plays: Play[] = ['hit', 'stand'];
  if (hand.cardCount > 2) return plays;
  if (mayDouble(rules, hand)) plays.push('double');
  if (maySplit(rules, hand)) plays.push('split');
  if (rules.surrender && hand.handsInBox === 1) plays.push('surrender');
  return plays;
}

function isSplitAce({ firstValue, handsInBox }: HandSummary): boolean {
  return handsInBox > 1 && firstValue === ACE;
}

function mayDouble(rules: Rules, { total, handsInBox }: HandSummary): boolean {
  const { low, high } = DOUBLE_RANGES[rules.doubleOn ?? OPTIONAL.doubleOn];
  return total >= low && total <= high && (handsInBox === 1 || rules.doubleAfterSplit);
}

function maySplit(rules: Rules, hand: HandSummary): boolean {
  return (
    hand.firstValue === hand.secondValue &&
    hand.handsInBox < splitHandsOf(rules) &&
    (rules.resplitAces === true || !isSplitAce(hand))
  );
}

export function offersInsurance(upCardValue: number): boolean {
  return upCardValue === ACE;
}

/** Even money is what an insured blackjack wins at 3 to 2. At lower odds it would be worth more than the hand. */
export function offersEvenMoney(rules: Rules): boolean {
  const { pays, to } = blackjackOdds(rules);
  return pays / to >= 3 / 2;
}

/** Whether the dealer looks for a blackjack before anyone plays. */
export function dealerPeeks(rules: Rules, upCardValue: number): boolean {
  return (upCardValue === ACE || upCardValue === TEN) && hasHoleCard(rules);
}

export function dealerDraws(rules: Rules, { total, soft }: Score): boolean {
  return total < DEALER_STANDS_ON || (total === DEALER_STANDS_ON && soft && rules.dealerHitsSoft17);
}
