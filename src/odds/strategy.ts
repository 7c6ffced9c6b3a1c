import { valueOf } from '../engine/cards.ts';
import type { Hand } from '../engine/hand.ts';
import { at } from '../engine/list.ts';
import type { Play } from './analysis.ts';
import type { Opening } from './openings.ts';
import { scoreOf } from './score.ts';
import { ACE, chanceOf, keyOf, VALUES, without, type Unseen } from './unseen.ts';

/**
 * The play that the exact return assumes, for every hand that such play can reach: by `pageOf`, then
 * by the key of the hand's cards. It is plain data, so that it can be sent to another thread.
 */
export type Strategy = readonly ReadonlyMap<number, Play>[];

const UNSPLIT = 0;

function pageOf(upCard: number, pairCard: number): number {
  return pairCard * VALUES.length + upCard - 1;
}

export function strategyOver(openings: Iterable<Opening>): Strategy {
  const pages = [UNSPLIT, ...VALUES].flatMap(() => VALUES.map(() => new Map<number, Play>()));
  for (const opening of openings) follow(pages, opening, opening.cards, UNSPLIT, opening.unseen);
  return pages;
}

function follow(
  pages: readonly Map<number, Play>[],
  opening: Opening,
  cards: readonly number[],
  pairCard: number,
  unseen: Unseen,
): void {
  const page = at(pages, pageOf(opening.upCard, pairCard));
  const key = cards.reduce((sum, value) => sum + keyOf(value), 0);
  if (page.has(key) || pairCard === ACE || scoreOf(cards).total >= 21) return;
  const { play } = opening.analysis.best(cards, pairCard !== UNSPLIT, unseen);
  page.set(key, play);
  if (play === 'stand' || play === 'double') return;
  for (const value of VALUES) {
    if (chanceOf(unseen, value) === 0) continue;
    const rest = without(unseen, value);
    if (play === 'hit') follow(pages, opening, [...cards, value], pairCard, rest);
    else follow(pages, opening, [at(cards, 0), value], at(cards, 0), rest);
  }
}

export function playFor(strategy: Strategy, upCard: number, { cards, split }: Hand): Play {
  let key = 0;
  for (const card of cards) key += keyOf(valueOf(card));
  const play = at(strategy, pageOf(upCard, split ? valueOf(at(cards, 0)) : UNSPLIT)).get(key);
  if (!play) throw new RangeError(`Best play never reaches ${cards.join(' ')} against ${upCard}`);
  return play;
}
