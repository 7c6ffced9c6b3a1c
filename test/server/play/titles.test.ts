import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { TITLE_NAMES, TITLES } from '../../../src/config/titles.ts';
import { verifyRecord } from '../../../src/fairness/verify.ts';
import { HistorySchema, ReplySchema, SessionSchema } from '../../../src/protocol/index.ts';
import { voidByStaff } from '../../../src/server/backoffice/void.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { STAFF } from '../backoffice/actor.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { actCommand, dealCommand, netOf, newPlayer, playAtRandom } from '../support/player.ts';

const DAY = 86_400_000;
const start = serversOnAnyDatabase();
const tables = Object.fromEntries(TITLE_NAMES.map((game) => [game, { game }]));
const CLASSIC = { decks: 6, dealerHitsSoft17: false, doubleAfterSplit: true };
/** A coloured pair of eights against a nine, which makes no poker hand. */
const PAIR = '8H 9S 8D TC 2S 3S';
const ON_BOTH = { pairs: [100, 0, 0], poker: [50, 0, 0] };

async function atSideBets(options) {
  const server = await start({ config: { tables }, ...options });
  return { server, player: await newPlayer(server, { table: 'side-bets', cards: PAIR }) };
}

const amounts = async ({ database }, table) =>
  (await database.selectFrom(table).select('amount').orderBy('amount').execute()).map(({ amount }) => amount);

test('each title is played, stored in its short rules, proven and paid', async () => {
  const server = await start({ config: { tables } });
  for (const [seed, game] of TITLE_NAMES.entries()) {
    const player = await newPlayer(server, { table: game, balance: 100000 });
    const { rules } = (await player.open()).table;
    const seen = await playAtRandom(player.send, seededRandom(seed), (rounds) => rounds < 3, rules);
    const history = await player.history();
    expect(v.parse(HistorySchema, history)).toEqual(history);
    expect(history.rounds.map(({ id, proof, view }) => ({ id, proof, ...view })).reverse()).toEqual(seen);
    for (const round of history.rounds) {
      expect([round.rules, verifyRecord(round)]).toEqual([{ ...CLASSIC, ...TITLES[game] }, { ok: true }]);
    }
    expect(await player.money()).toBe(100000 + netOf(seen));
  }
});

test('main and side stakes are one debit, and a side win waits for the closing payment', async () => {
  const { server, player } = await atSideBets();
  const command = dealCommand(0, [1000, 0, 0], ON_BOTH);
  const dealt = await player.send(command);
  expect(v.parse(ReplySchema, dealt)).toEqual(dealt);
  expect(dealt.round.sideBets).toEqual([
    { box: 0, kind: 'pairs', stake: 100, outcome: 'coloured', returned: 1300 },
    { box: 0, kind: 'poker', stake: 50, outcome: 'lose', returned: 0 },
  ]);
  expect([dealt.balance, await player.money()]).toEqual([8850, 8850]);

  await server.restart();
  expect((await player.open()).round).toEqual(dealt.round);
  expect(await player.send(command)).toEqual(dealt);
  expect((await player.send({ ...command, sideBets: undefined })).error.code).toBe('invalid-input');

  expect((await player.act('stand')).round).toMatchObject({ staked: 1150, returned: 1300 });
  expect([await amounts(server, 'debits'), await amounts(server, 'payments')]).toEqual([[1150], [1300]]);
  expect(await player.money()).toBe(10150);
});

test('a record leaves out a side bet with no stake', async () => {
  const { server, player } = await atSideBets();
  for (const pairs of [100, 0]) {
    await server.arrange(player.player, { cards: PAIR });
    await player.deal([1000, 0, 0], { poker: [0, 0, 0], pairs: [pairs, 0, 0] });
    await player.act('stand');
  }
  const stored = await server.database.selectFrom('rounds').select('record').orderBy('revision').execute();
  expect(stored.map(({ record }) => record.sideBets)).toEqual([{ pairs: [100, 0, 0] }, undefined]);
});

test.each([
  ['at a table with none', 'classic', ON_BOTH, 'invalid-input', 'no pairs side bet'],
  ['with no main bet', 'side-bets', { pairs: [0, 100, 0] }, 'invalid-input', 'needs a main bet'],
  ['of an unknown kind', 'side-bets', { sevens: [100, 0, 0] }, 'invalid-input', 'sideBets.sevens'],
  ['for other boxes', 'side-bets', { pairs: [100] }, 'invalid-input', 'a list of 3'],
  ['over its limit', 'side-bets', { pairs: [5001, 0, 0] }, 'outside-limits', 'from 50 to 5000'],
  [
    'beyond the balance',
    'side-bets',
    { pairs: [5000, 0, 0], poker: [5000, 0, 0] },
    'insufficient-funds',
    '11000',
  ],
])('a side bet %s is refused, and changes nothing', async (_name, table, sideBets, code, cause) => {
  const player = await newPlayer(await start({ config: { tables } }), { table });
  const before = await player.open();
  expect(await player.deal([1000, 0, 0], sideBets)).toEqual({
    error: { code, message: expect.stringContaining(cause) },
  });
  expect(await player.open()).toEqual(before);
});

test('a deal whose debit gets no answer gives back its side stakes too', async () => {
  const wallet = (ledger) => ({
    balance: (owner) => ledger.balance(owner),
    rollback: (payment) => ledger.rollback(payment),
    debit: (transfer) => ledger.debit(transfer).then(() => Promise.reject(new Error('The answer is lost'))),
  });
  const { server, player } = await atSideBets({ wallet });
  expect((await player.deal([1000, 0, 0], ON_BOTH)).error.code).toBe('unavailable');
  expect(await player.money()).toBe(8850);
  await server.advance(0);
  expect(await player.money()).toBe(10000);
});

test.each([
  ['a side win is paid', 'side-bets', PAIR, [], ['stand'], 1300, ON_BOTH],
  ['nothing is surrendered', 'atlantic-city', 'TS TH 6D 7C', [], ['stand'], 0],
  [
    'resplit hands stand',
    'vegas-strip',
    '8S 6H 8D TC 8H TS TD TH KC',
    ['split', 'split'],
    ['stand', 'stand', 'stand'],
    6000,
  ],
  ["the dealer's late blackjack wins", 'european', 'TS AH TD KC', [], ['decline', 'stand'], 0],
])('in an abandoned round %s', async (_name, table, cards, made, playedOut, returned, sideBets) => {
  const server = await start({ config: { tables } });
  const player = await newPlayer(server, { table, cards });
  await player.deal([1000, 0, 0], sideBets);
  for (const action of made) await player.act(action);
  const before = await player.money();
  await server.advance(DAY);
  const { rounds } = await (await newPlayer(server, { player: player.player })).history();
  expect(rounds).toMatchObject([{ actions: [...made, ...playedOut], endedBy: 'timeout', returned }]);
  expect(await player.money()).toBe(before + returned);
});

describe('a void round gives back every stake, and shows no side win', () => {
  test('when an operator voids it', async () => {
    const { server, player } = await atSideBets();
    await server.arrange(player.player, { secret: '00'.repeat(32) });
    const { round } = await player.deal([1000, 0, 0], ON_BOTH);
    await voidByStaff(
      server.database,
      undefined,
      round.id,
      { reason: 'A complaint', cancelSideWin: true },
      STAFF,
    );
    await server.advance(1000);
    const [listed] = (await player.history()).rounds;
    expect(listed).toMatchObject({
      sideBets: ON_BOTH,
      staked: 1150,
      returned: 1150,
      view: { hands: round.hands },
    });
    expect([listed.view.sideBets, verifyRecord(listed)]).toEqual([undefined, { ok: true }]);
    expect(await player.money()).toBe(10000);
  });

  test.each([
    ['lost side bets', { sideBets: undefined }],
    ['a changed side stake', { sideBets: { ...ON_BOTH, pairs: [500, 0, 0] } }],
    ['unreadable side bets', { sideBets: 'rubbish' }],
    ['a lost paytable', { rules: CLASSIC }],
    ['a lost line', { rules: { ...CLASSIC, sideBets: { pairs: { suited: 25 } } } }],
    ['a damaged rule', { rules: { ...CLASSIC, ...TITLES['side-bets'], doubleOn: 9 } }],
  ])('when its record has %s', async (_name, damage) => {
    const { server, player } = await atSideBets();
    await player.deal([1000, 0, 0], ON_BOTH);
    const { record } = await server.database.selectFrom('rounds').select('record').executeTakeFirst();
    await server.database
      .updateTable('rounds')
      .set({ record: JSON.stringify({ ...record, ...damage }) })
      .execute();
    const { round } = await player.act('stand');
    expect([round.phase, round.returned, round.sideBets]).toEqual(['void', 1150, undefined]);
    expect(v.parse(HistorySchema, await player.history()).rounds).toMatchObject([{ returned: 1150 }]);
    expect(await player.money()).toBe(10000);
  });
});

test('a deal for the boxes that a table used to have is stale, whichever page has seen the change', async () => {
  const server = await start();
  const player = await newPlayer(server);
  await server.restart({ table: { game: 'multihand' } });
  expect((await player.send(dealCommand(0))).error.code).toBe('stale-revision');
  expect((await player.open()).revision).toBe(1);
  expect((await player.send(dealCommand(0))).error.code).toBe('stale-revision');
  expect((await player.send(dealCommand(1))).error.code).toBe('invalid-input');
});

describe('a round that is unfinished at another table', () => {
  const links = {
    selfTest: 'https://a.example/',
    limits: 'https://b.example/',
    selfExclusion: 'https://c.example/',
  };
  const high = {
    name: 'High stakes',
    currencies: { EUR: { min: 5000, chips: [5000] } },
    jurisdiction: { profile: 'SE', minRoundSeconds: 0 },
    links,
    parentOrigins: ['https://casino.example'],
  };
  const low = {
    game: 'atlantic-city',
    name: 'Boardwalk',
    hint: true,
    parentOrigins: ['https://other.example'],
  };
  const cards = 'TS TH 6D 7C';

  async function leaveOpen(dealtAt, later = { low: dealtAt }, table = 'high') {
    const server = await start({ config: { tables: { high, low: dealtAt } } });
    const first = await newPlayer(server, { table: 'low', cards });
    const before = await first.open();
    const { round } = await first.deal([500, 0, 0]);
    await server.restart({ tables: { high, ...later } });
    const player = await newPlayer(server, { table, player: first.player });
    return { first, player, round, dealtAt: before.table, session: await player.open() };
  }

  test("is shown with that table's game and stakes, and with the launch's safeguards", async () => {
    const { player, round, dealtAt, session } = await leaveOpen(low);
    const { game, name, rules, limits, chips } = dealtAt;
    expect(v.parse(SessionSchema, session)).toEqual(session);
    expect(session).toMatchObject({ otherTable: true, round });
    expect((await player.act('surrender')).round.returned).toBe(250);
    const own = await player.open();
    expect([own.otherTable, own.table.name, own.table.jurisdiction.safetyLinks]).toEqual([
      undefined,
      high.name,
      true,
    ]);
    expect(session.table).toEqual({ ...own.table, game, name, rules, limits, chips });
  });

  test('is followed by no deal until the session has given its own table, even with the same rules', async () => {
    const { player } = await leaveOpen({});
    expect((await player.deal([5000, 0, 0])).error.code).toBe('illegal-action');
    await player.act('stand');
    expect((await player.deal([5000, 0, 0])).error.code).toBe('stale-revision');
    const { revision } = await player.open();
    expect((await player.send(dealCommand(revision, [5000, 0, 0]))).round.staked).toBe(5000);
  });

  test('does not interrupt the page that plays it, when another page catches up', async () => {
    const server = await start({ config: { tables: { high, low } } });
    const idle = await newPlayer(server, { table: 'high', cards });
    const playing = await newPlayer(server, { table: 'low', player: idle.player });
    const { revision } = await playing.deal();
    expect(await idle.open()).toMatchObject({ otherTable: true, revision });
    expect((await playing.send(actCommand(revision, 'stand'))).round.phase).toBe('settled');
  });

  test('makes a late surrender stale, though its own table has none', async () => {
    const { first, player } = await leaveOpen(low);
    await first.act('stand');
    expect((await player.act('surrender')).error.code).toBe('stale-revision');
  });

  const changed = { low: { game: 'european', name: 'Riviera' } };
  test.each([
    ['has been removed', low, {}, 'high', 'atlantic-city', 500],
    [
      'has lost its currency',
      low,
      { low: { ...low, currencies: { RON: {} } } },
      'high',
      'atlantic-city',
      500,
    ],
    ['now has other rules', low, changed, 'high', 'atlantic-city', 100],
    ['is its own, with other rules', low, changed, 'low', 'atlantic-city', 100],
    ["had no title's rules", { name: 'Seven', rules: { decks: 7 } }, changed, 'low', undefined, 100],
  ])('has no untrue name or limit if its table %s', async (_name, dealt, later, table, game, min) => {
    const { player, dealtAt, session } = await leaveOpen(dealt, later, table);
    const { rules, limits, name } = session.table;
    expect([session.table.game, name, rules, limits.min]).toEqual([game, undefined, dealtAt.rules, min]);
    expect(session.otherTable).toBe(table === 'high' || undefined);
    expect((await player.act('stand')).round.phase).toBe('settled');
  });
});
