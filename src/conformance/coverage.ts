import { ACTIONS, DEALER_STANDS_ON } from '../engine/rules.ts';
import { OUTCOMES } from '../engine/payout.ts';
import { isSoft, total } from '../engine/hand.ts';
import type { PlayedRound } from './played-round.ts';

/** What a run may or may not meet, each under the name that it is noted by. */
const SITUATIONS: readonly (readonly [name: string, words: string])[] = [
  ...ACTIONS.map((action) => [action, `the action ${action}`] as const),
  ...OUTCOMES.map((outcome) => [outcome, `the outcome ${outcome}`] as const),
  ['insurance paid', 'insurance that pays'],
  ['soft 17', "a dealer's soft 17"],
  ['copies of deal', 'copies of a deal at once'],
  ['copies of act', 'copies of an action at once'],
  ['rivals of deal', 'several deals on one revision'],
  ['rivals of act', 'several actions on one revision'],
  ['refusals in play', 'refusals while a hand is played'],
  ['refusals in offer', 'refusals during an offer'],
  ['second page', 'a second page of history'],
  ['insufficient-funds', 'insufficient-funds (it takes a balance under three maximum bets)'],
];

export const OUT_OF_REACH =
  "idle sessions, abandoned and void rounds, rate limits, restarts, wallet failures, other players' " +
  'tokens, and whether the secrets are random';

export function situationsIn({ turns, last }: PlayedRound): string[] {
  const { hands, dealer } = last.reply.round;
  const faceUp = dealer.filter((card) => card !== null);
  const dealerHeld = faceUp.map((_, place) => faceUp.slice(0, place + 1));
  return [
    ...turns.flatMap(({ command }) => (command.type === 'act' ? command.action : [])),
    ...hands.flatMap(({ outcome }) => outcome ?? []),
    ...(hands.some(({ insuranceReturned }) => insuranceReturned) ? ['insurance paid'] : []),
    ...(dealerHeld.some((cards) => total(cards) === DEALER_STANDS_ON && isSoft(cards)) ? ['soft 17'] : []),
  ];
}

export function notMet(met: ReadonlySet<string>): string[] {
  return SITUATIONS.filter(([name]) => !met.has(name)).map(([, words]) => words);
}
