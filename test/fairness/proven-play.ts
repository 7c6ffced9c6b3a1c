import fc from 'fast-check';
import { viewOf } from '../../src/engine/index.ts';
import { commitmentTo, provenShoe } from '../../src/fairness/shuffle.ts';
import { anyGame, playOut } from '../engine/random-play.ts';

const LONGEST_ROUND = 100;

/** A round as history gives it: played to its end, or void after some commands. */
export function provenRound({ rules, bets, sideBets, choices, serverSeed, clientSeed }, voidAfter?) {
  const proof = { commitment: commitmentTo(serverSeed), serverSeed, clientSeed };
  const shoe = provenShoe(rules.decks, proof);
  const cards = Array.from({ length: LONGEST_ROUND }, (_, place) => shoe(place));
  const steps = playOut({ rules, bets, sideBets, cards, choices }).slice(0, voidAfter);
  const { round } = steps.at(-1);
  const shown = viewOf(round);
  const view =
    round.phase === 'settled'
      ? shown
      : { ...shown, phase: 'void', active: null, actions: [], returned: shown.staked, sideBets: undefined };
  const { phase, staked, returned } = view;
  const actions = steps.slice(1).map(({ action }) => action);
  const record = { rules, bets, sideBets, cards: cards.slice(0, round.drawn), actions };
  return { ...record, phase, staked, returned, proof, view };
}

export const anySecret = fc
  .uint8Array({ minLength: 32, maxLength: 32 })
  .map((bytes) => Buffer.from(bytes).toString('hex'));

export const anyProvenRound = fc
  .tuple(
    anyGame,
    anySecret,
    fc.string({ minLength: 1 }),
    fc.option(fc.integer({ min: 1, max: 5 }), { nil: undefined, freq: 2 }),
  )
  .map(([game, serverSeed, clientSeed, voidAfter]) =>
    provenRound({ ...game, serverSeed, clientSeed }, voidAfter),
  );
