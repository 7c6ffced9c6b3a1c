import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTIONS } from '../../src/engine/rules.ts';
import { DECK } from '../../src/engine/cards.ts';
import { act, cost, layOut, listShoe, replay, shuffledShoe, viewOf } from '../../src/engine/index.ts';
import { anyGame, playOut, SEEDED, seededRandom } from './random-play.ts';

const holds = (property, ...more) => fc.assert(fc.property(anyGame, ...more, property), SEEDED);
const sum = (amounts) => amounts.reduce((a, b) => a + b, 0);

/** Scores a hand by trying every value for its aces, which is not how the engine does it. */
function best(cards) {
  const totals = cards.reduce(
    (sums, [rank]) =>
      sums
        .flatMap((n) => (rank === 'A' ? [n + 1, n + 11] : [n + (Number(rank) || 10)]))
        .filter((n) => n <= 21),
    [0],
  );
  return totals.length > 0 ? Math.max(...totals) : -1;
}

function owed(view, hand) {
  const natural = (cards) => cards.length === 2 && best(cards) === 21;
  const alone = view.hands.filter(({ box }) => box === hand.box).length === 1;
  const insurance = natural(view.dealer) ? 3 * (hand.insurance ?? 0) : 0;
  if (hand.evenMoney) return 2 * hand.stake;
  if (alone && natural(hand.cards)) return hand.stake * (natural(view.dealer) ? 1 : 2.5);
  if (best(hand.cards) < 0) return 0;
  return insurance + hand.stake * (1 + Math.sign(best(hand.cards) - best(view.dealer)));
}

test('money adds up', () => {
  holds((game) => {
    const steps = playOut(game);
    const paid = sum(game.bets) + sum(steps.slice(1).map(({ action }, i) => cost(steps[i].round, action)));
    const view = viewOf(steps.at(-1).round);
    expect(view.staked).toBe(paid);
    expect(view.returned).toBe(sum(view.hands.map((hand) => owed(view, hand))));
    expect(Number.isSafeInteger(view.returned)).toBe(true);
  });
});

test('the table holds exactly the cards drawn, and none more often than the shoe does', () => {
  holds((game, seed) => {
    const shoe = shuffledShoe(layOut(game.rules.decks), seededRandom(seed));
    const cards = Array.from({ length: game.rules.decks * 52 }, (_, place) => shoe(place));
    const { round } = playOut({ ...game, cards }).at(-1);
    const onTable = [...round.dealer, ...round.hands.flatMap((hand) => hand.cards)];
    expect(onTable.toSorted()).toEqual(cards.slice(0, round.drawn).sort());
    const mostCopies = Math.max(...onTable.map((card) => onTable.filter((other) => other === card).length));
    expect(mostCopies).toBeLessThanOrEqual(game.rules.decks);
  }, fc.integer());
});

test('every round ends, and its record replays it', () => {
  holds((game) => {
    const steps = playOut(game);
    expect(replay({ ...game, actions: steps.slice(1).map(({ action }) => action) })).toEqual({
      round: steps.at(-1).round,
      events: steps.flatMap(({ events }) => events),
    });
  });
});

test('exactly the listed actions are carried out, and none changes the round that it was given', () => {
  holds((game) => {
    for (const { round } of playOut(game)) {
      const before = JSON.stringify(round);
      const carriedOut = ACTIONS.filter((action) => !('error' in act(round, action, listShoe(game.cards))));
      expect(carriedOut).toEqual(viewOf(round).actions);
      expect(JSON.stringify(round)).toBe(before);
    }
  });
});

test('nothing sent differs with the hidden card until it is turned or the peek ends the round', () => {
  const tells = (event) => event.type === 'revealed' || (event.type === 'peek' && event.blackjack);
  const sent = (game) =>
    playOut(game).flatMap(({ round, events }) => [
      ...events,
      viewOf(round),
      ...ACTIONS.map((action) => act(round, action, listShoe(game.cards)).error ?? {}),
    ]);
  holds(
    (game, otherCard) => {
      const hiddenPlace = 2 * game.bets.filter(Boolean).length + 1;
      const one = sent(game);
      const other = sent({ ...game, cards: game.cards.with(hiddenPlace, otherCard) });
      const secretUntil = Math.min(one.findIndex(tells), other.findIndex(tells));
      expect(secretUntil).toBeGreaterThan(hiddenPlace);
      expect(JSON.stringify(other.slice(0, secretUntil))).toBe(JSON.stringify(one.slice(0, secretUntil)));
    },
    fc.constantFrom(...DECK),
  );
});
