import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LocalAdapter } from '../../../src/client/adapters/local.ts';
import { freshShoes } from '../../../src/client/adapters/shoes.ts';
import { effectFor } from '../../../src/client/audio/audio.ts';
import { DOUBLE_TAP_MS, Game } from '../../../src/client/game/game.ts';
import { advance, NOTHING_DEALT, shownInFull } from '../../../src/client/game/shown-round.ts';
import { metersOf, phaseOf } from '../../../src/client/game/state.ts';
import { viewOf } from '../../../src/engine/index.ts';
import { anyGame, playOut, SEEDED, seededRandom } from '../../engine/random-play.ts';
import { TABLE } from '../setting.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A game on the real local adapter, whose presenter notes each cue with the meters as it began. */
async function sit(cards, { cueMs = 0, through = (adapter) => adapter } = {}) {
  const adapter = new LocalAdapter(TABLE, 10000, freshShoes(6, seededRandom(1), cards.split(' ')));
  const cues = [];
  const failures = [];
  const presenter = {
    show() {},
    async play(cue, view) {
      cues.push({ type: cue.type, sound: effectFor(cue, view), ...metersOf(game.state) });
      await new Promise((resolve) => setTimeout(resolve, cueMs));
    },
  };
  const session = await adapter.open();
  const game = new Game({
    adapter: through(adapter),
    session,
    presenter,
    onChange() {},
    onShutOut: (refusal) => failures.push(refusal),
    onFailure: (error) => failures.push(error),
  });
  game.pickChip(3);
  async function press(...controls) {
    for (const control of controls) {
      if (typeof control === 'number') game.placeChip(control);
      else game.press(control);
      await vi.runAllTimersAsync();
    }
  }
  return { game, adapter, cues, failures, press };
}

test('playing the events ends on the view that the dealer sent', () => {
  fc.assert(
    fc.property(anyGame, (game) => {
      let shown = NOTHING_DEALT;
      for (const { round, events } of playOut(game)) {
        shown = events.reduce(advance, shown);
        expect(shown).toEqual(shownInFull(viewOf(round)));
      }
    }),
    SEEDED,
  );
});

test('no meter gives a win away before the table has shown it', async () => {
  const { game, cues, press } = await sit('AS 9H KD 9C', { cueMs: 100 });
  await press(1, 'deal');
  const round = cues.slice(cues.findIndex(({ type }) => type === 'card'));
  expect(round.at(-1).type).toBe('settled');
  for (const meters of round) expect(meters).toMatchObject({ balance: 9000, bet: 1000, win: 0 });
  expect(metersOf(game.state)).toEqual({ balance: 11500, bet: 1000, win: 2500 });
});

test.each([
  ['more than was staked', 'AS TH TC KS 8H KC', [0, 1, 'deal', 'stand'], 'win'],
  ['one win and one loss', 'TS TH TC KS 8H 9C', [0, 1, 'deal', 'stand', 'stand'], 'push'],
  [
    'a blackjack beside two lost boxes',
    'AS TH TD TC KS 8H 7D KC',
    [0, 1, 2, 'deal', 'stand', 'stand'],
    'chips',
  ],
  ['a push', 'TS TC KS KC', [0, 'deal', 'stand'], 'push'],
])('the sound of a round that returns %s', async (_name, cards, presses, sound) => {
  const { cues, press } = await sit(cards);
  await press(...presses);
  expect(cues.at(-1)).toMatchObject({ type: 'settled', sound });
  expect(cues.slice(0, -1).map((cue) => cue.sound)).not.toContain('win');
});

test('a double tap counts once, even when nothing takes any time to show', async () => {
  const { game, press } = await sit('5S 5H 9C 6S 6H 9D TS TH');
  await press(0, 1, 'deal');
  game.press('double');
  await vi.advanceTimersByTimeAsync(DOUBLE_TAP_MS - 1);
  await press('double');
  expect(metersOf(game.state).bet).toBe(3000);
  expect(phaseOf(game.state)).toBe('play');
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
  const { game, press } = await sit('5S 9C 6S 9D', { through: slow });
  await press(0);
  game.press('deal');
  await vi.advanceTimersByTimeAsync(4000);
  game.placeChip(1);
  game.press('clear');
  await press('deal');
  expect(sent).toBe(1);
  expect(metersOf(game.state)).toEqual({ balance: 9000, bet: 1000, win: 0 });
});

test('a refusal is told, and keeps the bets', async () => {
  const refusing = (adapter) => ({
    open: () => adapter.open(),
    send: async () => ({ error: { code: 'rate-limited', message: '' } }),
  });
  const { game, press } = await sit('5S', { through: refusing });
  await press(0, 'deal');
  expect(game.state.notice).toEqual({ reason: 'refused', code: 'rate-limited' });
  expect([phaseOf(game.state), metersOf(game.state).bet]).toEqual(['betting', 1000]);
});

test('an adapter that throws stops the game, with the controls off', async () => {
  const error = new Error('broken');
  const { game, failures, press } = await sit('5S', {
    through: () => ({ send: () => Promise.reject(error) }),
  });
  await press(0, 'deal');
  expect([failures, phaseOf(game.state)]).toEqual([[error], 'busy']);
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
    'refill',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(anyPress, { minLength: 150, maxLength: 150 }), async (presses) => {
      const { game, adapter, failures, press } = await sit('8S AH 8D 7C');
      for (const control of presses) {
        await press(control);
        expect(game.state.balance).toBe((await adapter.open()).balance);
        expect(game.state.notice?.reason).not.toBe('refused');
      }
      expect(failures).toEqual([]);
    }),
    { ...SEEDED, numRuns: 40 },
  );
});
