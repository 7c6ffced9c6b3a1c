import { valueOf } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import type { Hand } from '../engine/hand.ts';
import { handsInBox } from '../engine/round.ts';
import type { Play } from '../engine/rules.ts';
import type { Hands } from './hands.ts';
import type { Opening } from './return.ts';
import { UNSPLIT } from './split.ts';
import { chanceOf, holdingOf, keyOf, VALUES, type Holding } from './values.ts';

/** The play against one up card, of the hands that come from one pair or from none. */
interface Plan {
  /** By the key of the hand's cards. */
  readonly plays: Map<number, Play>;
  /** A pair is split again while its box holds fewer hands than this. */
  mostHands: number;
}

/**
 * The play that the exact return assumes, for every hand that such play can reach, by `indexOf`.
 * It is plain data, so that it can be sent to another thread.
 */
export type Strategy = readonly Readonly<Plan>[];

const NO_PAIR = 0;

function indexOf(upCard: number, pairCard: number): number {
  return pairCard * VALUES.length + upCard - 1;
}

export function strategyOver(openings: Iterable<Opening>): Strategy {
  const strategy = [NO_PAIR, ...VALUES].flatMap(() =>
    VALUES.map((): Plan => ({ plays: new Map(), mostHands: 1 })),
  );
  for (const { upCard, cards, analysis } of openings) {
    const { play } = analysis.best(cards);
    follow(at(strategy, indexOf(upCard, NO_PAIR)), analysis.hands, holdingOf(cards), play);
    if (play !== 'split') continue;
    const [pairCard] = cards;
    const split = analysis.split(pairCard);
    const plan = at(strategy, indexOf(upCard, pairCard));
    const single = holdingOf([pairCard]);
    plan.mostHands = split.worth(UNSPLIT).mostHands;
    for (const second of drawsTo(split.hands, single))
      follow(plan, split.hands, single.with(second), split.playWith(second));
  }
  return strategy;
}

function follow(plan: Plan, hands: Hands, hand: Holding, play: Play): void {
  if (plan.plays.has(hand.key)) return;
  plan.plays.set(hand.key, play);
  if (play !== 'hit') return;
  for (const value of drawsTo(hands, hand)) {
    const next = hand.with(value);
    follow(plan, hands, next, hands.hits(next) ? 'hit' : 'stand');
  }
}

/** The cards that are left and do not bust. */
function drawsTo({ shoe }: Hands, hand: Holding): number[] {
  return VALUES.filter((value) => value <= hand.highestDraw && chanceOf(shoe, hand, value) > 0);
}

export function playFor(strategy: Strategy, upCard: number, hands: readonly Hand[], active: number): Play {
  const { box, cards, split } = at(hands, active);
  let key = 0;
  for (const card of cards) key += keyOf(valueOf(card));
  const pairCard = split ? valueOf(at(cards, 0)) : NO_PAIR;
  const { plays, mostHands } = at(strategy, indexOf(upCard, pairCard));
  const isPairAgain = split && cards.length === 2 && valueOf(at(cards, 1)) === pairCard;
  if (isPairAgain && handsInBox(hands, box) < mostHands) return 'split';
  const play = plays.get(key);
  if (!play) throw new RangeError(`Best play never reaches ${cards.join(' ')} against ${upCard}`);
  return play;
}
