import { valueOf } from '../engine/cards.ts';
import { at } from '../engine/errors.ts';
import type { Hand } from '../engine/hand.ts';
import type { Play } from '../engine/rules.ts';
import type { Opening } from './return.ts';
import { UNSPLIT, type Box } from './split.ts';
import { chanceOf, keyOf, scoreOfValues, VALUES, without, type Unseen } from './values.ts';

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
const SPLIT_ONCE: Box = { hands: 2, waitingPairs: 0 };

function indexOf(upCard: number, pairCard: number): number {
  return pairCard * VALUES.length + upCard - 1;
}

export function strategyOver(openings: Iterable<Opening>): Strategy {
  const strategy = [NO_PAIR, ...VALUES].flatMap(() =>
    VALUES.map((): Plan => ({ plays: new Map(), mostHands: 1 })),
  );
  for (const { upCard, cards, unseen, analysis } of openings) {
    const follow = (plan: Plan, box: Box, held: readonly number[], rest: Unseen, first?: Play): void => {
      const key = held.reduce((sum, value) => sum + keyOf(value), 0);
      if (plan.plays.has(key) || scoreOfValues(held).total >= 21) return;
      const play = first ?? analysis.best(held, rest, box).play;
      plan.plays.set(key, play);
      if (play !== 'hit') return;
      for (const value of valuesIn(rest)) follow(plan, box, [...held, value], without(rest, value));
    };
    const { play } = analysis.best(cards, unseen);
    follow(at(strategy, indexOf(upCard, NO_PAIR)), UNSPLIT, cards, unseen, play);
    if (play !== 'split') continue;
    const [pairCard] = cards;
    const split = analysis.split(pairCard, unseen);
    const plan = at(strategy, indexOf(upCard, pairCard));
    plan.mostHands = split.worth(UNSPLIT).mostHands;
    for (const second of valuesIn(unseen))
      follow(plan, SPLIT_ONCE, [pairCard, second], without(unseen, second), split.playWith(second));
  }
  return strategy;
}

function valuesIn(unseen: Unseen): number[] {
  return VALUES.filter((value) => chanceOf(unseen, value) > 0);
}

export function playFor(strategy: Strategy, upCard: number, hands: readonly Hand[], active: number): Play {
  const { box, cards, split } = at(hands, active);
  let key = 0;
  for (const card of cards) key += keyOf(valueOf(card));
  const pairCard = split ? valueOf(at(cards, 0)) : NO_PAIR;
  const { plays, mostHands } = at(strategy, indexOf(upCard, pairCard));
  const isPairAgain = split && cards.length === 2 && valueOf(at(cards, 1)) === pairCard;
  if (isPairAgain && hands.filter((hand) => hand.box === box).length < mostHands) return 'split';
  const play = plays.get(key);
  if (!play) throw new RangeError(`Best play never reaches ${cards.join(' ')} against ${upCard}`);
  return play;
}
