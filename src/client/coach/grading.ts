// The coach's arithmetic. It is pure, and runs in the analyser's worker.
import type { Card } from '../../engine/cards.ts';
import { at } from '../../engine/errors.ts';
import { mainGameKey, type Action, type Rules } from '../../engine/rules.ts';
import { listSideBets, paytablesOf } from '../../engine/side-bets.ts';
import { cost, costOfDeal, offerFor, type Offer, type OpeningBets } from '../../engine/stakes.ts';
import type { RoundView } from '../../engine/view.ts';
import { bestAction, exactWorths, type Position } from '../../odds/advice.ts';
import { chartOver, lookUp, plainChart, type Chart, type Place } from '../../odds/chart.ts';
import { openingsOf, returnOver } from '../../odds/return.ts';
import { sideBetReturn } from '../../odds/side-bets.ts';
import type { Command } from '../../protocol/commands.ts';
import type { GameState } from '../game/state.ts';

/** A command that was carried out, with what the player saw when giving it and what came of it. */
export interface Move {
  readonly rules: Rules;
  readonly command: Command;
  readonly before: Pick<GameState, 'round' | 'actions' | 'balance'>;
  readonly after: { readonly revision: number; readonly round: RoundView };
}

/** A choice that a player faces, with its answer. */
export interface Situation {
  /** The active hand, and for an answer to all the offers the later hands too. */
  readonly hands: readonly (readonly Card[])[];
  readonly upCard: Card;
  readonly best: Action;
  /** What the chart says, which the cards on the table can make the worse move. */
  readonly byChart: Action;
  /** It has either a place in the chart or an offer. */
  readonly place?: Place;
  readonly offer?: Offer;
}

export interface Decision extends Situation {
  /** It counts the decisions from 1. */
  readonly number: number;
  readonly chosen: Action;
  /** How much less the move is worth than the best, in minor units and unrounded. It is 0 for a best move. */
  readonly cost: number;
}

/** In minor units. The two averages are unrounded. */
interface Sums {
  readonly openingBets: number;
  readonly expected: number;
  readonly cost: number;
}

/** All that is kept of graded play. It does not grow with the number of rounds. */
export interface Tally {
  readonly decisions: number;
  readonly mistakes: number;
  readonly dearest: readonly Decision[];
  readonly last?: Decision;
  /** The rounds that were seen from the deal to the payout. No other round is in `sums` or `result`. */
  readonly rounds: number;
  readonly sums: Sums;
  readonly result: number;
  /** The round in play, while every move of it has been seen. */
  readonly open?: Sums;
  /** After the last move. Any move that this page does not see raises it. */
  readonly revision?: number;
  /** Whether a round was void, or was not seen whole. */
  readonly leftOut: boolean;
}

export interface Review {
  readonly tally: Tally;
  /** In whole minor units, so that `result` is exactly `expected - cost + luck`. */
  readonly money: Sums & { readonly luck: number; readonly result: number };
  readonly chart: Chart;
  /** The hand in play. */
  readonly current: Situation | undefined;
}

export const DEAREST_KEPT = 6;

/** Two moves whose worths differ by less than this share of the stake tie, apart from floating-point error. */
const TIE = 1e-9;

const NO_PLAY: Tally = {
  decisions: 0,
  mistakes: 0,
  dearest: [],
  rounds: 0,
  sums: { openingBets: 0, expected: 0, cost: 0 },
  result: 0,
  leftOut: false,
};

/** Adds moves to the tally so far. `rules` and `position` are those of the table now. */
export function review(
  earlier: Tally | undefined,
  moves: readonly Move[],
  rules: Rules,
  position: Position | undefined,
): Review {
  const tally = moves.reduce(withMove, earlier ?? NO_PLAY);
  const { sums, result } = tally;
  const [expected, cost] = [whole(sums.expected), whole(sums.cost)];
  return {
    tally,
    money: { openingBets: sums.openingBets, expected, cost, luck: result - expected + cost, result },
    chart: mainGameOf(rules).chart,
    current: position && situationOf(rules, position, bestAction(exactWorths(rules, position)).action),
  };
}

/** Adding 0 turns -0 into 0. */
function whole(amount: number): number {
  return Math.round(amount) + 0;
}

function withMove(earlier: Tally, move: Move): Tally {
  const { command, rules, after } = move;
  const missedMoves = command.revision !== (earlier.revision ?? command.revision);
  const tally = { ...earlier, revision: after.revision, leftOut: earlier.leftOut || missedMoves };
  if (command.type === 'deal') {
    const sums = { openingBets: costOfDeal(command), expected: expectedResult(rules, command), cost: 0 };
    return withOutcome(tally, sums, after.round);
  }
  const { decision, unaffordable } = grade(move, command.action, tally.decisions + 1);
  const open = missedMoves ? undefined : tally.open;
  const sums = open && { ...open, expected: open.expected - unaffordable, cost: open.cost + decision.cost };
  return withOutcome(withDecision(tally, decision), sums, after.round);
}

function withDecision(tally: Tally, last: Decision): Tally {
  const counted = { ...tally, decisions: last.number, last };
  if (last.cost === 0) return counted;
  const dearest = [last, ...tally.dearest].sort((a, b) => b.cost - a.cost).slice(0, DEAREST_KEPT);
  return { ...counted, mistakes: tally.mistakes + 1, dearest };
}

/** `sums` are those of the move's round, unless a part of it was missed. */
function withOutcome(tally: Tally, sums: Sums | undefined, round: RoundView): Tally {
  if (!sums || round.phase === 'void') return { ...tally, open: undefined, leftOut: true };
  if (round.returned === undefined) return { ...tally, open: sums };
  return {
    ...tally,
    open: undefined,
    rounds: tally.rounds + 1,
    result: tally.result + round.returned - round.staked,
    sums: {
      openingBets: tally.sums.openingBets + sums.openingBets,
      expected: tally.sums.expected + sums.expected,
      cost: tally.sums.cost + sums.cost,
    },
  };
}

/** Before any card is dealt, and with best play. */
function expectedResult(rules: Rules, { bets, sideBets }: OpeningBets): number {
  let expected = -mainGameOf(rules).houseEdge * costOfDeal({ bets });
  for (const paytable of paytablesOf(rules)) {
    for (const { kind, stake } of listSideBets(sideBets))
      if (kind === paytable.kind) expected += stake * (sideBetReturn(paytable, rules.decks) - 1);
  }
  return expected;
}

/** `unaffordable` is what the player lost by having no money for a better move: neither a mistake nor luck. */
function grade(
  { rules, before }: Move,
  chosen: Action,
  number: number,
): { decision: Decision; unaffordable: number } {
  const { round, actions, balance } = before;
  if (!round) throw new RangeError('There is no round to make a move in');
  const position: Position = { ...round, phase: round.stage === 'offer' ? 'offer' : 'play', actions };
  const worths = exactWorths(rules, position);
  const affordable = worths.filter(({ action }) => action === chosen || cost(round, action) <= balance);
  const best = bestAction(affordable);
  const loss = best.value - (affordable.find(({ action }) => action === chosen) ?? best).value;
  const isBest = loss <= TIE * at(round.hands, 0).stake;
  const choices = { ...position, actions: affordable.map(({ action }) => action) };
  const situation = situationOf(rules, choices, best.action, chosen.endsWith('-all'));
  return {
    decision: { ...situation, number, chosen, cost: isBest ? 0 : loss },
    unaffordable: bestAction(worths).value - best.value,
  };
}

function situationOf(rules: Rules, position: Position, best: Action, withLaterHands = false): Situation {
  const { phase, dealer, hands, active, actions } = position;
  const [upCard] = dealer;
  if (active === null || !upCard) throw new RangeError('There is no hand in play');
  const shown = hands.slice(active, withLaterHands ? undefined : active + 1).map(({ cards }) => cards);
  const situation = { hands: shown, upCard, best };
  if (phase === 'offer') return { ...situation, byChart: 'decline', offer: offerFor(at(hands, active)) };
  const { play, place } = lookUp(mainGameOf(rules).chart, at(shown, 0), upCard, actions);
  return { ...situation, byChart: play, place };
}

interface MainGame {
  readonly houseEdge: number;
  readonly chart: Chart;
}

const mainGames = new Map<string, MainGame>();

function mainGameOf(rules: Rules): MainGame {
  const key = mainGameKey(rules);
  let game = mainGames.get(key);
  if (!game) {
    const openings = [...openingsOf(rules)];
    game = { houseEdge: returnOver(openings).houseEdge, chart: plainChart(chartOver(openings)) };
    mainGames.set(key, game);
  }
  return game;
}
