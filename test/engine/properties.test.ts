import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTIONS } from '../../src/engine/rules.ts';
import { OUTCOMES } from '../../src/engine/payout.ts';
import { SIDE_BET_LINES } from '../../src/engine/side-bets.ts';
import { DECK } from '../../src/engine/cards.ts';
import {
  act,
  cost,
  largestReturn,
  layOut,
  listShoe,
  replay,
  shuffledShoe,
  viewOf,
} from '../../src/engine/index.ts';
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

function owed(rules, view, hand) {
  const natural = (cards) => cards.length === 2 && best(cards) === 21;
  const alone = view.hands.filter(({ box }) => box === hand.box).length === 1;
  const insurance = natural(view.dealer) ? 3 * (hand.insurance ?? 0) : 0;
  const tenths = rules.blackjackPays === '6:5' ? 22 : 25;
  if (hand.evenMoney) return 2 * hand.stake;
  if (hand.surrendered) return hand.stake / 2;
  if (alone && natural(hand.cards))
    return insurance + (hand.stake * (natural(view.dealer) ? 10 : tenths)) / 10;
  if (best(hand.cards) < 0 || natural(view.dealer)) return insurance;
  return hand.stake * (1 + Math.sign(best(hand.cards) - best(view.dealer)));
}

/** From the places of the cards in the shoe, and by sorting ranks, which is not how the engine does it. */
function owedOnSideBets({ rules, bets, sideBets, cards }) {
  const boxes = [...bets.keys()].filter((box) => bets[box] > 0);
  return boxes.flatMap((box, place) => {
    const three = [cards[place], cards[boxes.length + 1 + place], cards[boxes.length]];
    const [[rank, suit], [otherRank, otherSuit]] = three;
    const colours = new Set([suit, otherSuit].map((each) => 'SC'.includes(each)));
    const pairs =
      rank === otherRank && (suit === otherSuit ? 'suited' : colours.size === 1 ? 'coloured' : 'mixed');
    const [low, middle, high] = three.map(([each]) => '23456789TJQKA'.indexOf(each)).sort((a, b) => a - b);
    const flush = new Set(three.map((card) => card[1])).size === 1;
    const straight = middle === low + 1 && (high === middle + 1 || (low === 0 && high === 12));
    const poker = Object.entries({
      suitedTrips: flush && low === high,
      straightFlush: flush && straight,
      trips: low === high,
      straight,
      flush,
    }).find(([, made]) => made)?.[0];
    return Object.entries({ pairs, poker }).map(([kind, line]) =>
      line && sideBets[kind] ? sideBets[kind][box] * (rules.sideBets[kind][line] + 1) : 0,
    );
  });
}

test('money adds up in whole units, and stays within the largest return', () => {
  holds((game) => {
    const steps = playOut(game);
    const sideStakes = Object.values(game.sideBets).flat();
    const raises = steps.slice(1).map(({ action }, i) => cost(viewOf(steps[i].round), action));
    const view = viewOf(steps.at(-1).round);
    const returns = [...view.hands.map((hand) => owed(game.rules, view, hand)), ...owedOnSideBets(game)];
    expect(view.staked).toBe(sum([...game.bets, ...sideStakes, ...raises]));
    expect(view.returned).toBe(sum(returns));
    expect([...raises, ...returns].every(Number.isSafeInteger)).toBe(true);
    expect(view.returned).toBeLessThanOrEqual(
      largestReturn(game.rules, Math.max(...game.bets), Math.max(0, ...sideStakes)),
    );
  });
});

test('the random games reach the rare corners of the rules', () => {
  const views = fc.sample(anyGame, SEEDED).map((game) => viewOf(playOut(game).at(-1).round));
  const seen = new Set(
    views.flatMap(({ hands, sideBets = [] }) => [...hands, ...sideBets].map(({ outcome }) => outcome)),
  );
  expect([...seen].sort()).toEqual([...OUTCOMES, ...Object.values(SIDE_BET_LINES).flat()].sort());
  const handsInBox = ({ hands }) => hands.map(({ box }) => hands.filter((hand) => hand.box === box).length);
  expect(Math.max(...views.flatMap(handsInBox))).toBe(4);
  expect(views.some(({ hands }) => hands.some((hand) => hand.noEvenMoney && hand.insurance))).toBe(true);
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
      fc.pre(game.rules.holeCard !== false);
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

test('nothing sent differs with the cards that are yet to be dealt', () => {
  holds((game, pick) => {
    const steps = playOut(game);
    const last = pick % steps.length;
    const { drawn } = steps[last].round;
    const others = playOut({
      ...game,
      cards: [...game.cards.slice(0, drawn), ...game.cards.slice(drawn).reverse()],
    });
    const sent = (all) =>
      JSON.stringify(all.slice(0, last + 1).map(({ round, events }) => [events, viewOf(round)]));
    expect(sent(others)).toBe(sent(steps));
  }, fc.nat());
});
