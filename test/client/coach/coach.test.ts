import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { BATCH, Coach, MOST_UNGRADED } from '../../../src/client/coach/coach.ts';
import { DEAREST_KEPT, review } from '../../../src/client/coach/grading.ts';
import { rulesOfTitle } from '../../../src/config/titles.ts';
import { refuse } from '../../../src/engine/errors.ts';
import { DEFAULT_RULES } from '../../../src/engine/index.ts';
import { oracle } from '../../odds/oracle.ts';
import { position } from '../../odds/positions.ts';
import { inThisThread, sit } from './sit.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** From Eric Farmer's analyser. */
const HOUSE_EDGE = 0.004568846;

/** By the tests' own recursion, which shares no code with the analyser. */
function worths(...where) {
  const [rules, view] = position(...where);
  return Object.fromEntries(oracle(rules, view).map((worth, index) => [view.actions[index], worth]));
}

describe('a decision', () => {
  test('costs what the oracle says, and the result splits into whole parts that add up', async () => {
    const { coach, deal, press } = await sit({ cards: 'TS TH 6D 9C' });
    await deal([10_000, 0, 0]);
    await press('stand');
    const { hit, stand } = worths('T6', 'T', { bets: [10_000] });
    const { tally, money } = await coach.review();
    expect(tally).toMatchObject({ decisions: 1, mistakes: 1, rounds: 1, leftOut: false });
    expect(tally.dearest).toMatchObject([
      { hands: [['TS', '6D']], upCard: 'TH', chosen: 'stand', best: 'hit' },
    ]);
    expect(tally.sums.cost).toBeCloseTo(hit - stand, 6);
    expect(tally.sums.expected).toBeCloseTo(-10_000 * HOUSE_EDGE, 4);
    expect(money).toEqual({ openingBets: 10_000, expected: -46, cost: 63, luck: -9891, result: -10_000 });
  });

  // Of the unseen cards, a ten makes the dealer's blackjack. Insurance stakes half the bet, and returns 3 times that.
  const insurance = (bet, tens, unseen) => (bet / 2) * (1 - (3 * tens) / unseen);
  test.each([
    ['insurance', [1000, 0, 0], 'TS AH 9D 8C', 'accept', insurance(1000, 95, 309)],
    ['even money', [1000, 0, 0], 'AS AH KD 8C', 'accept', 1500 * (1 - 95 / 309) - 1000],
    ['the first of two offers', [1000, 4000, 0], 'TS TC AH 9D 8D 8C', 'accept', insurance(1000, 94, 307)],
    ['Yes to all', [1000, 4000, 0], 'TS TC AH 9D 8D 8C', 'accept-all', insurance(5000, 94, 307)],
    ['No to all', [1000, 4000, 0], 'TS TC AH 9D 8D 8C', 'decline-all', 0],
  ])('on an offer is graded: %s', async (_name, bets, cards, answer, cost) => {
    const { coach, deal, press } = await sit({ cards });
    await deal(bets);
    await press(answer);
    const { tally } = await coach.review();
    expect(tally).toMatchObject({ decisions: 1, mistakes: cost > 0 ? 1 : 0, last: { best: 'decline' } });
    expect(tally.last.cost).toBeCloseTo(cost, 6);
  });

  test('is no mistake if the better move could not be paid for, and that loss is not called luck', async () => {
    const { coach, deal, press } = await sit({ cards: '6S 6H 5D TC TS 9C', balance: 1000 });
    await deal([1000, 0, 0]);
    await press('hit');
    const { hit, double } = worths('65', '6', { bets: [1000] });
    const { tally } = await coach.review();
    expect(tally).toMatchObject({ decisions: 1, mistakes: 0, last: { best: 'hit', byChart: 'hit' } });
    expect(tally.sums.expected).toBeCloseTo(-1000 * HOUSE_EDGE - (double - hit), 4);
  });
});

test('side bets are expected to lose their own edge, and their payouts are in the result', async () => {
  const { coach, deal, press } = await sit({ rules: rulesOfTitle('side-bets'), cards: 'QH 9S QD 9C' });
  await deal([1000, 0, 0], { pairs: [200, 0, 0], poker: [400, 0, 0] });
  await press('stand');
  const { tally, money } = await coach.review();
  const edges = 1000 * HOUSE_EDGE + 200 * (1 - 0.938906752) + 400 * (1 - 0.953790303);
  expect(tally.sums.expected).toBeCloseTo(-edges, 4);
  expect(money).toEqual({ openingBets: 1600, expected: -35, cost: 0, luck: 3035, result: 1000 + 2400 - 400 });
});

describe('the sums', () => {
  const NOTHING = { openingBets: 0, expected: 0, cost: 0, luck: 0, result: 0 };
  const elsewhere = async ({ adapter, game }, move) => {
    const { revision } = await adapter.open();
    expect(await adapter.send({ id: crypto.randomUUID(), revision, ...move })).not.toHaveProperty('error');
    game.catchUp();
    await vi.runAllTimersAsync();
  };

  test('leave out a resumed round, whose later decisions are still graded', async () => {
    const page = await sit({ cards: 'TS TH 6D 9C' });
    await elsewhere(page, { type: 'deal', bets: [1000, 0, 0] });
    await page.press('stand');
    expect(await page.coach.review()).toMatchObject({
      money: NOTHING,
      tally: { mistakes: 1, leftOut: true },
    });
  });

  test.each([
    ['moved on', 'hit', 'stand'],
    ['ended', 'stand', ''],
  ])('leave out a round that %s elsewhere, and count the next', async (_name, action, here) => {
    const page = await sit({ cards: 'TS TH 2D 9C 7S' });
    await page.deal([5000, 0, 0]);
    await elsewhere(page, { type: 'act', action });
    if (here) await page.press(`${here} new-bet`);
    const { balance } = page.store.state;
    await page.deal([1000, 0, 0]);
    while (page.store.state.round.stage !== 'settled') await page.press('decline stand');
    expect(await page.coach.review()).toMatchObject({
      tally: { rounds: 1, leftOut: true },
      money: { openingBets: 1000, result: page.store.state.balance - balance },
    });
  });

  test('leave out a void round, and a refused move is no decision', async () => {
    const through = (adapter) => ({
      open: () => adapter.open(),
      async send(command) {
        if (command.action === 'double') return refuse('insufficient-funds', 'The wallet says no.');
        const reply = await adapter.send(command);
        if (command.type === 'deal') return reply;
        return {
          ...reply,
          events: [],
          round: { ...reply.round, phase: 'void', returned: reply.round.staked },
        };
      },
    });
    const { coach, deal, press } = await sit({ cards: 'TS TH 9D 9C', through });
    await deal([1000, 0, 0]);
    await press('double stand');
    expect(await coach.review()).toMatchObject({
      money: NOTHING,
      tally: { decisions: 1, rounds: 0, leftOut: true },
    });
  });

  test('hold no result that the table has yet to show', async () => {
    const seen = [];
    const play = async () => seen.push((await page.coach.review()).tally.rounds);
    const page = await sit({ cards: 'AS 9H KD 8C', play });
    await page.deal([1000, 0, 0]);
    expect(new Set(seen)).toEqual(new Set([0]));
    expect((await page.coach.review()).money.result).toBe(1500);
  });
});

test('nothing is noted where the hint is not allowed', async () => {
  const { coach, deal } = await sit({ hint: false });
  await deal([1000, 0, 0]);
  expect(coach.record.ungraded).toEqual([]);
});

test('a long sitting is graded in batches, in bounded memory even while the analyser fails', async () => {
  let fails = false;
  const analyser = vi.fn((...question) =>
    fails ? Promise.reject(new Error('Offline')) : inThisThread(...question),
  );
  const { coach, store, deal, press } = await sit({ analyser, balance: 1e9 });
  const play = async (moves) => {
    for (let move = 0; move < moves; move++)
      await press(store.state.actions.find((action) => /decline|stand/.test(action)) ?? 'rebet');
  };
  await deal([100, 0, 0]);
  await play(BATCH - 2);
  expect(analyser).not.toHaveBeenCalled();
  await play(10);
  expect(analyser).toHaveBeenCalledOnce();
  expect(coach.record.ungraded.length).toBeLessThan(10);
  expect(coach.record.tally.dearest).toHaveLength(DEAREST_KEPT);

  fails = true;
  await play(BATCH + 10);
  fails = false;
  const { tally } = await new Coach(store, inThisThread, structuredClone(coach.record)).review();
  expect(tally.leftOut, 'a failed batch is kept').toBe(false);
  expect(tally.revision).toBe(store.state.revision);

  fails = true;
  await play(MOST_UNGRADED);
  expect(coach.record.ungraded).toHaveLength(MOST_UNGRADED);
  expect(analyser.mock.calls.length).toBeLessThan(25);
});

describe('the chart', () => {
  const LETTERS = { hit: 'H', stand: 'S', double: 'D', split: 'P', surrender: 'R' };
  const letters = ({ cells }) => cells.map(({ play, orStand }) => (orStand ? 'd' : LETTERS[play])).join('');

  test('of the classic game is the textbook one for six decks', () => {
    const { chart } = review(undefined, [], DEFAULT_RULES, undefined);
    const rows = (kind) =>
      chart.filter((row) => row.kind === kind).map((row) => `${row.from}-${row.to} ${letters(row)}`);
    // prettier-ignore
    expect(['hard', 'soft', 'pair'].map(rows)).toEqual([
      ['4-8 HHHHHHHHHH', '9-9 HDDDDHHHHH', '10-10 DDDDDDDDHH', '11-11 DDDDDDDDDH', '12-12 HHSSSHHHHH',
        '13-16 SSSSSHHHHH', '17-20 SSSSSSSSSS'],
      ['13-13 HHHDDHHHHH', '14-14 HHHDDHHHHH', '15-15 HHDDDHHHHH', '16-16 HHDDDHHHHH', '17-17 HDDDDHHHHH',
        '18-18 SddddSSHHH', '19-19 SSSSSSSSSS', '20-20 SSSSSSSSSS'],
      ['1-1 PPPPPPPPPP', '2-2 PPPPPPHHHH', '3-3 PPPPPPHHHH', '4-4 HHHPPHHHHH', '5-5 DDDDDDDDHH', '6-6 PPPPPHHHHH',
        '7-7 PPPPPPHHHH', '8-8 PPPPPPPPPP', '9-9 PPPPPSPPSS', '10-10 SSSSSSSSSS'],
    ]);
  });

  test.each([
    ['a pair', '88', 'T', {}, 'pair 8', 'split', 'split'],
    [
      'a pair with no room to split',
      '88',
      '6',
      { actions: 'split', draws: '82' },
      'hard 13',
      'stand',
      'stand',
    ],
    ['two twos with no room', '22', '6', { actions: 'split', draws: '29' }, 'hard 4', 'hit', 'hit'],
    [
      'a soft 18 that is too long to double',
      'A2',
      '6',
      { actions: 'hit', draws: '5' },
      'soft 18',
      'stand',
      'stand',
    ],
    ['a 20 of three cards', '56', '9', { actions: 'hit', draws: '9' }, 'hard 17', 'stand', 'stand'],
    [
      'a 16 whose small cards change the move',
      '45',
      'T',
      { actions: 'hit', draws: '7' },
      'hard 13',
      'hit',
      'stand',
    ],
  ])('marks %s', (_name, box, dealer, more, row, byChart, best) => {
    const { chart, current } = review(undefined, [], ...position(box, dealer, more));
    const { kind, from } = chart[current.place.row];
    expect([`${kind} ${from}`, current.byChart, current.best]).toEqual([row, byChart, best]);
  });
});
