import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { checkRecord } from '../../../src/client/fairness/checker.ts';
import { initialGameState } from '../../../src/client/game/session.ts';
import { newSitting } from '../../../src/client/game/sitting.ts';
import { metersOf, offeredControls, phaseOf, priceOf, shownTableOf } from '../../../src/client/game/state.ts';
import { offerMessage } from '../../../src/client/i18n/phrases.ts';
import { describeEvent } from '../../../src/client/ui/screen-reader.ts';
import { rulesOfTitle } from '../../../src/config/titles.ts';
import { replay, viewOf } from '../../../src/engine/index.ts';
import { boxesOf } from '../../../src/engine/rules.ts';
import { openPage } from '../page-fixture.ts';
import { settingFor, TABLE } from '../setting.ts';

const { translator } = await settingFor(800, 600);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const tableOf = (game, rules = {}, rest = {}) => ({
  ...TABLE,
  game,
  rules: rulesOfTitle(game, rules),
  sideLimits: { min: 200, max: 1000 },
  ...rest,
});

/**
 * A game with the chip of 500 picked. A press is a control, a box's number, or a side bet such as `pairs0`.
 * `server.session` changes each later session. The presenter fails on a box that the table on show lacks.
 */
async function sit(table, cards, options = {}) {
  const [said, meters, views] = [[], [], []];
  const server = { session: (session) => session };
  let page = undefined;
  function show(view) {
    views.push(view);
    const boxes = page ? boxesOf(shownTableOf(page.store.state).rules) : Infinity;
    for (const { box } of [...view.slip, ...(view.round?.hands ?? [])]) expect(box).toBeLessThan(boxes);
  }
  async function play(event, view) {
    show(view);
    meters.push(metersOf(page.store.state));
    said.push(...describeEvent(translator, shownTableOf(page.store.state).rules, event, view));
  }
  const through = (adapter) => ({
    send: (command) => adapter.send(command),
    open: async () => server.session(await adapter.open()),
  });
  page = await openPage({ table, cards, balance: 10000, show, play, through, ...options });
  const { game, store } = page;
  game.pickChip(2);
  async function press(presses) {
    for (const word of presses.split(' ')) {
      const [, kind, box] = /^(pairs|poker|)(\d)$/.exec(word) ?? [];
      if (box) game.placeChip({ box: Number(box), kind: kind || 'main' });
      else if (word === 'catch-up') game.catchUp();
      else game.press(word);
      await vi.runAllTimersAsync();
      expect(store.state.fatalError).toBeNull();
    }
    return store.state;
  }
  return { ...page, press, said, meters, views, server };
}

describe('side bets', () => {
  const SIDE_BETS = tableOf('side-bets');
  const MIXED_EIGHTS = '8S TC 8D 9C';

  test('a chip is refused with no main bet or over the side limit, and a deal under it', async () => {
    const { game, press } = await sit(SIDE_BETS, MIXED_EIGHTS);
    expect(await press('0 pairs1')).toMatchObject({
      notice: { reason: 'needs-main-bet' },
      slip: [{ box: 0 }],
    });
    const full = await press('pairs0 pairs0 pairs0');
    expect([full.notice.reason, metersOf(full).bet]).toEqual(['side-over-max', 1500]);
    game.pickChip(1);
    expect(await press('poker0 deal')).toMatchObject({
      revision: 0,
      notice: { reason: 'under-min', box: 0, kind: 'poker' },
    });
    expect(metersOf(await press('undo undo')).bet).toBe(1000);
    expect(metersOf(await press('clear')).bet).toBe(0);
  });

  test('a win is told at the deal, and reaches the meters only at the end', async () => {
    const { press, said, meters } = await sit(SIDE_BETS, MIXED_EIGHTS);
    expect(metersOf(await press('1 pairs1 poker1 deal'))).toEqual({ balance: 8500, bet: 1500, win: 0 });
    expect(said.slice(-4, -2)).toEqual([
      'Middle box, Pairs: Mixed pair. It returns €35.00 when the round ends.',
      'Middle box, Poker hand: Lose. You lose €5.00.',
    ]);
    expect(metersOf(await press('stand'))).toEqual({ balance: 12000, bet: 1500, win: 3500 });
    expect(meters.at(-1)).toEqual({ balance: 8500, bet: 1500, win: 0 });
    expect(said.slice(-2)).toEqual([
      'Middle box, Pairs returns €35.00.',
      'Win. Staked €15.00, returned €35.00.',
    ]);
  });

  test('Rebet costs and places the opening bets with their side bets', async () => {
    const { adapter, press } = await sit(SIDE_BETS, '5S TC 6D 9C 2H');
    expect(priceOf(await press('2 poker2 poker2 deal double'), 'rebet')).toBe(1500);
    const send = vi.spyOn(adapter, 'send');
    await press('rebet');
    expect(send.mock.lastCall[0]).toMatchObject({ bets: [0, 0, 500], sideBets: { poker: [0, 0, 1000] } });
  });

  test('the hint is asked about the view that the dealer sent', async () => {
    const adviser = vi.fn(async () => ({ best: 'hit', worth: [] }));
    const { game, adapter, press } = await sit(SIDE_BETS, MIXED_EIGHTS, { adviser });
    await press('1 pairs1 deal');
    game.askForHint();
    expect(adviser.mock.lastCall).toEqual([SIDE_BETS.rules, (await adapter.open()).round]);
  });
});

test('with no hole card, insurance is said to be lost once, at the dealer’s second card', async () => {
  const { press, said } = await sit(tableOf('european'), 'TS AH 9D 2C 5S');
  await press('0 deal accept stand');
  expect(said.filter((line) => /insurance is lost|^Dealer:/.test(line)).slice(1)).toEqual([
    'Dealer: two of clubs. Total 3 or 13.',
    'The dealer has no blackjack. The insurance is lost. You lose €2.50.',
    'Dealer: five of spades. Total 8 or 18.',
  ]);
});

test('under 6 to 5 a blackjack is offered insurance, at its price', async () => {
  const { press } = await sit(tableOf('classic', { blackjackPays: '6:5' }), 'AS 9D AH KD 9C 5S');
  const state = await press('0 1 deal');
  expect(offerMessage(translator, state.round, 0)).toEqual({ title: 'Insurance?', detail: 'It costs €2.50' });
  expect([priceOf(state, 'accept'), priceOf(state, 'accept-all')]).toEqual([250, 500]);
});

test('a split ace that drew an ace can only stand or split', async () => {
  const { press } = await sit(tableOf('vegas-strip', { resplitAces: true }), 'AS 6H AD TC AH 9S');
  const state = await press('0 deal split hit double');
  expect([state.revision, offeredControls(state).toSorted()]).toEqual([2, ['split', 'stand']]);
});

test('a box is enlarged only once its round is over, and that stakes nothing', async () => {
  const { game, store, press, views } = await sit(TABLE, 'TS TH 9C 9S 9H 9D');
  const enlarged = (box) => (game.toggleEnlarged(box), views.at(-1).enlarged);
  await press('0 2 deal');
  expect(enlarged(0)).toBeNull();
  const { revision, slip } = await press('stand stand');
  expect([1, 0, 2, 2, 0].map(enlarged)).toEqual([null, 0, 2, null, 0]);
  expect(store.state).toMatchObject({ revision, slip });
  await press('rebet');
  expect(views.findLast(({ round }) => !round).enlarged).toBeNull();
  expect(views.at(-1).enlarged).toBeNull();
});

test('a hand that has the table to itself cannot be enlarged', async () => {
  const { game, store, press } = await sit(TABLE, 'TS 9C 9S 9D');
  await press('0 deal stand');
  game.toggleEnlarged(0);
  expect(store.state).toMatchObject({ round: { stage: 'settled' }, enlarged: null });
});

describe('between tables', () => {
  const [FIVE, ONE] = [tableOf('multihand'), tableOf('single-deck', {}, { chips: [1000, 5000] })];
  const record = {
    rules: FIVE.rules,
    bets: [0, 0, 0, 0, 500],
    sideBets: { pairs: [0, 0, 0, 0, 500] },
    cards: ['TS', '9C', 'TH', '9D'],
    actions: ['stand'],
  };
  const CARDS = record.cards.join(' ');
  const asOtherTable = (session) =>
    session.round ? { ...session, otherTable: true } : { ...session, table: ONE };

  test('a past round is played back at its own title, and the chips put down come back', async () => {
    const { game, store, press, views, said } = await sit(ONE, CARDS);
    await press('0');
    const proof = { commitment: '0'.repeat(64), serverSeed: '0'.repeat(64), clientSeed: '' };
    game.playBack(checkRecord({ ...record, phase: 'settled', staked: 1000, returned: 4500, proof }));
    await vi.runAllTimersAsync();
    expect(shownTableOf(store.state)).toMatchObject({ game: 'multihand', rules: FIVE.rules });
    expect(said).toContain('Far left box, Pairs returns €35.00.');
    game.endPlayback();
    expect(shownTableOf(store.state)).toBe(ONE);
    expect(views.at(-1)).toMatchObject({ round: null, slip: [{ box: 0, value: 5000 }] });
  });

  test.each([
    ['at once', 'stand'],
    ['after a later session', 'stand catch-up catch-up'],
  ])('a round at another table ends there with no Rebet, and New bet moves on %s', async (_name, presses) => {
    const { press, server } = await sit(FIVE, CARDS);
    server.session = asOtherTable;
    await press('4 pairs4 deal catch-up');
    const over = await press(presses);
    expect([over.table, over.round.stage, offeredControls(over)]).toEqual([FIVE, 'settled', ['new-bet']]);
    const moved = await press('new-bet');
    expect(moved).toMatchObject({ table: ONE, otherTable: false, slip: [], notice: { reason: 'own-table' } });
    expect([phaseOf(moved), moved.rail.chips]).toEqual(['betting', ONE.chips]);
  });

  test('no bet is taken at the other table while the player’s own cannot be had', async () => {
    const { press, server } = await sit(FIVE, CARDS);
    server.session = asOtherTable;
    await press('4 deal catch-up stand');
    server.session = () => ({ error: { code: 'unavailable', message: '' } });
    const stuck = await press('new-bet');
    expect([phaseOf(stuck), stuck.notice.code]).toEqual(['settled', 'unavailable']);
    server.session = asOtherTable;
    expect((await press('new-bet')).table).toBe(ONE);
  });

  test('a round that ended unseen at another title is shown under its own rules', async () => {
    const ended = { table: ONE, round: viewOf(replay(record).round), roundRules: FIVE.rules };
    const atLaunch = initialGameState({ balance: 0, revision: 2, ...ended }, false, newSitting(0));
    const { press, server } = await sit(ONE, CARDS);
    server.session = (session) => ({ ...session, ...ended });
    for (const state of [atLaunch, await press('0 catch-up')]) {
      expect(state).toMatchObject({ table: { game: 'multihand' }, slip: [], nextTable: ONE });
      expect(offeredControls(state)).toEqual(['new-bet']);
    }
    expect((await press('new-bet')).table).toBe(ONE);
  });

  test('chips go back when the table loses their boxes', async () => {
    const { press, server } = await sit(FIVE, CARDS);
    server.session = (session) => ({ ...session, table: ONE });
    expect(await press('4 pairs4 catch-up')).toMatchObject({
      table: ONE,
      slip: [],
      notice: { reason: 'new-table' },
    });
  });

  test.each([
    ['other boxes', ONE, FIVE, false],
    ['no side bets', tableOf('classic', { boxes: 5 }), FIVE, false],
    ['a higher minimum', { ...FIVE, limits: { min: 1000, max: 5000 } }, undefined, false],
    ['a lower side maximum', { ...FIVE, sideLimits: { min: 100, max: 400 } }, undefined, false],
    ['limits that still take the bets', { ...FIVE, limits: { min: 500, max: 5000 } }, undefined, true],
  ])('a result on show when the table gets %s', async (_name, table, shown = table, rebet) => {
    const { press, server } = await sit(FIVE, CARDS);
    server.session = (session) => ({ ...session, table });
    const state = await press('4 pairs4 deal stand catch-up');
    expect(state).toMatchObject({
      table: shown,
      round: { stage: 'settled' },
      notice: { reason: 'new-table' },
    });
    expect(offeredControls(state).includes('rebet')).toBe(rebet);
    expect((await press('new-bet')).table).toBe(table);
  });
});
