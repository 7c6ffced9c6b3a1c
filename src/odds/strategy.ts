import { hasChoice, type Play } from '../engine/rules.ts';
import { valueOf } from '../engine/cards.ts';
import type { Hand } from '../engine/hand.ts';
import { at } from '../engine/errors.ts';
import type { Opening } from './return.ts';
import { chanceOf, keyOf, summaryOfValues, VALUES, without, type Unseen } from './values.ts';

/**
 * The play that the exact return assumes, for every hand that such play can reach: by `indexOf`, then
 * by the key of the hand's cards. It is plain data, so that it can be sent to another thread.
 */
export type Strategy = readonly ReadonlyMap<number, Play>[];

const UNSPLIT = 0;

function indexOf(upCard: number, pairCard: number): number {
  return pairCard * VALUES.length + upCard - 1;
}

export function strategyOver(openings: Iterable<Opening>): Strategy {
  const strategy = [UNSPLIT, ...VALUES].flatMap(() => VALUES.map(() => new Map<number, Play>()));
  for (const opening of openings) follow(strategy, opening, opening.cards, UNSPLIT, opening.unseen);
  return strategy;
}

function follow(
  strategy: readonly Map<number, Play>[],
  opening: Opening,
  cards: readonly number[],
  pairCard: number,
  unseen: Unseen,
): void {
  const plays = at(strategy, indexOf(opening.upCard, pairCard));
  const key = cards.reduce((sum, value) => sum + keyOf(value), 0);
  if (plays.has(key) || !hasChoice(opening.analysis.rules, summaryOfValues(cards, pairCard !== UNSPLIT)))
    return;
  const { play } = opening.analysis.best(cards, pairCard !== UNSPLIT, unseen);
  plays.set(key, play);
  if (play === 'stand' || play === 'double') return;
  for (const value of VALUES) {
    if (chanceOf(unseen, value) === 0) continue;
    const rest = without(unseen, value);
    if (play === 'hit') follow(strategy, opening, [...cards, value], pairCard, rest);
    else follow(strategy, opening, [at(cards, 0), value], at(cards, 0), rest);
  }
}

export function playFor(strategy: Strategy, upCard: number, { cards, split }: Hand): Play {
  let key = 0;
  for (const card of cards) key += keyOf(valueOf(card));
  const play = at(strategy, indexOf(upCard, split ? valueOf(at(cards, 0)) : UNSPLIT)).get(key);
  if (!play) throw new RangeError(`Best play never reaches ${cards.join(' ')} against ${upCard}`);
  return play;
}
