import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { effectFor } from '../../../src/client/audio/audio.ts';
import { applyEvent, NOTHING_DEALT, shownRoundOf } from '../../../src/client/game/shown-round.ts';
import { metersOf, phaseOf } from '../../../src/client/game/state.ts';
import { viewOf } from '../../../src/engine/index.ts';
import { anyGame, playOut, SEEDED } from '../../engine/random-play.ts';
import { openPage } from '../page-fixture.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A game on the real local adapter, whose presenter notes each event with the meters as it began. */
async function sit(cards, { eventMs = 0, through } = {}) {
  const played = [];
  async function play(event, view) {
    played.push({ type: event.type, sound: effectFor(event, view), ...metersOf(store.state) });
    await new Promise((resolve) => setTimeout(resolve, eventMs));
  }
  const { store, game, adapter } = await openPage({ cards, balance: 10000, through, play });
  game.pickChip(3);
  async function press(...controls) {
    for (const control of controls) {
      if (typeof control === 'number') game.placeChip({ box: control, kind: 'main' });
      else game.press(control);
      await vi.runAllTimersAsync();
    }
  }
  return { store, game, adapter, played, press };
}

test('playing the events ends on the view that the dealer sent', () => {
  fc.assert(
    fc.property(anyGame, (game) => {
      let shown = NOTHING_DEALT;
      for (const { round, events } of playOut(game)) {
        shown = events.reduce(applyEvent, shown);
        expect(shown).toEqual(shownRoundOf(viewOf(round)));
      }
    }),
    SEEDED,
  );
});

test('no meter gives a win away before the table has shown it', async () => {
  const { store, played, press } = await sit('AS 9H KD 9C', { eventMs: 100 });
  await press(1, 'deal');
  const round = played.slice(played.findIndex(({ type }) => type === 'card'));
  expect(round.at(-1).type).toBe('settled');
  for (const meters of round) expect(meters).toMatchObject({ balance: 9000, bet: 1000, win: 0 });
  expect(metersOf(store.state)).toEqual({ balance: 11500, bet: 1000, win: 2500 });
});

test.each([
  ['more than was staked', 'TS TC KS 8C', [0, 'deal', 'stand'], 'win'],
  ['more, by a blackjack', 'AS TH TC KS 8H KC', [0, 1, 'deal', 'stand'], 'blackjack'],
  ['more, by the dealer’s bust', 'TS TC 3S 6C KH', [0, 'deal', 'stand'], 'dealer-bust'],
  ['its stakes, by the dealer’s bust', 'TS TH TC 3S 3H 6C KH KD', [0, 1, 'deal', 'hit', 'stand'], 'push'],
  ['one win and one loss', 'TS TH TC KS 8H 9C', [0, 1, 'deal', 'stand', 'stand'], 'push'],
  [
    'a blackjack beside two lost boxes',
    'AS TH TD TC KS 8H 7D KC',
    [0, 1, 2, 'deal', 'stand', 'stand'],
    'chips',
  ],
  ['a push', 'TS TC KS KC', [0, 'deal', 'stand'], 'push'],
])('the sound of a round that returns %s', async (_name, cards, presses, sound) => {
  const { played, press } = await sit(cards);
  await press(...presses);
  expect(played.at(-1)).toMatchObject({ type: 'settled', sound });
  for (const early of played.slice(0, -1)) expect(early.sound ?? '').not.toMatch(/win|blackjack|bust/);
});

test.each([
  ['Double', '5S 5H 9C 6S 6H 9D TS TH', 'double'],
  ['Stand', '5S 5H 9C 6S 6H 9D TS TH', 'stand'],
  ['Yes', 'AH 9D AS KH KH 8C', 'accept'],
  ['a Hit that busts', 'TS TH 9C 6S 6H 9D TS TH', 'hit'],
])(
  'a slow double click on %s counts once, with instant results or a slow reply',
  async (_name, cards, control) => {
    for (const replyMs of [0, 3000]) {
      const through = (adapter) => ({
        send: (command) =>
          new Promise((resolve) => setTimeout(() => resolve(adapter.send(command)), replyMs)),
      });
      const { store, game, press } = await sit(cards, { through });
      await press(0, 1, 'deal');
      game.press(control);
      await vi.advanceTimersByTimeAsync(replyMs + 700);
      await press(control);
      expect([store.state.revision, store.state.round.active]).toEqual([2, 1]);
    }
  },
);

test('a hand that stays in play can be hit again after a double tap’s time', async () => {
  const { store, game, press } = await sit('2S 9C 2H 9D 2C 2D 3S');
  await press(0, 'deal');
  for (const waitMs of [390, 20, 1000]) {
    game.press('hit');
    await vi.advanceTimersByTimeAsync(waitMs);
  }
  expect(store.state.round.hands[0].cards).toHaveLength(4);
});

test('a press that began before its control was ready does nothing, however late it ends', async () => {
  const { store, game, press } = await sit('AS 9H KD 9C');
  const early = async (ready, late) => {
    const beganAt = performance.now();
    await vi.advanceTimersByTimeAsync(10);
    await press(ready);
    const before = store.state;
    late(beganAt);
    expect(store.state).toBe(before);
  };
  await early(0, (beganAt) => game.press('deal', beganAt));
  await early('deal', (beganAt) => game.press('rebet', beganAt));
  await early('new-bet', (beganAt) => game.placeChip({ box: 0, kind: 'main' }, beganAt));
});

test('a hand that another device moved on is locked as it appears', async () => {
  const { store, game, adapter, press } = await sit('5S 5H 9C 6S 6H 9D TS TH');
  await press(0, 1, 'deal');
  await adapter.send({ id: crypto.randomUUID(), revision: 1, type: 'act', action: 'stand' });
  game.catchUp();
  await vi.advanceTimersByTimeAsync(700);
  await press('double');
  expect(store.state).toMatchObject({ revision: 2, busy: false, notice: { reason: 'caught-up' } });
});

test('a press of Rebet does not deal under rules that came while it was held', async () => {
  const through = (adapter) => ({
    send: (command) => adapter.send(command),
    async open() {
      const { table, ...session } = await adapter.open();
      return { ...session, table: { ...table, rules: { ...table.rules, dealerHitsSoft17: true } } };
    },
  });
  const { store, game, press } = await sit('AS 9H KD 9C', { through });
  await press(0, 'deal');
  const beganAt = performance.now();
  // As when the press gives the window its focus.
  game.catchUp();
  await vi.advanceTimersByTimeAsync(100);
  game.press('rebet', beganAt);
  await vi.runAllTimersAsync();
  expect(store.state).toMatchObject({ revision: 1, busy: false, notice: { reason: 'new-table' } });
});

test('Rebet is locked when the host’s pause uncovers it', async () => {
  const { store, game, press } = await sit('AS 9H KD 9C');
  await press(0, 'deal');
  game.pause();
  game.resume();
  await press('rebet');
  expect([store.state.revision, phaseOf(store.state)]).toEqual([1, 'settled']);
});

test('presses while a command is pending do nothing', async () => {
  let sent = 0;
  const slow = (adapter) => ({
    async send(command) {
      sent++;
      await new Promise((resolve) => setTimeout(resolve, 5000));
      return adapter.send(command);
    },
  });
  const { store, game, press } = await sit('5S 9C 6S 9D', { through: slow });
  await press(0);
  game.press('deal');
  await vi.advanceTimersByTimeAsync(4000);
  game.placeChip({ box: 1, kind: 'main' });
  game.press('clear');
  await press('deal');
  expect(sent).toBe(1);
  expect(metersOf(store.state)).toEqual({ balance: 9000, bet: 1000, win: 0 });
});

test('a refusal is told, and keeps the bets', async () => {
  const refusing = (adapter) => ({
    open: () => adapter.open(),
    send: async () => ({ error: { code: 'rate-limited', message: '' } }),
  });
  const { store, press } = await sit('5S', { through: refusing });
  await press(0, 'deal');
  expect(store.state.notice).toEqual({ reason: 'refused', code: 'rate-limited' });
  expect([phaseOf(store.state), metersOf(store.state).bet]).toEqual(['betting', 1000]);
});

test('an adapter that throws stops the game, with the controls off', async () => {
  const error = new Error('broken');
  const logged = vi.spyOn(console, 'error').mockImplementationOnce(() => {});
  const { store, press } = await sit('5S', {
    through: () => ({ send: () => Promise.reject(error) }),
  });
  await press(0, 'deal');
  expect(store.state.fatalError).toMatchObject({ kind: 'crash', message: 'broken' });
  expect([logged.mock.calls, phaseOf(store.state)]).toEqual([[[error]], 'busy']);
});

test("under any presses, the balance shown at rest is the dealer's", async () => {
  const anyPress = fc.constantFrom(
    0,
    1,
    2,
    'deal',
    'undo',
    'clear',
    'hit',
    'stand',
    'double',
    'split',
    'accept',
    'decline-all',
    'rebet',
    'new-bet',
    'double-bet',
    'last-bets',
    'refill',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(anyPress, { minLength: 150, maxLength: 150 }), async (presses) => {
      const { store, adapter, press } = await sit('8S AH 8D 7C');
      for (const control of presses) {
        await press(control);
        expect(store.state.balance).toBe((await adapter.open()).balance);
        expect(store.state.notice?.reason).not.toBe('refused');
      }
      expect(store.state.fatalError).toBeNull();
    }),
    { ...SEEDED, numRuns: 40 },
  );
});
