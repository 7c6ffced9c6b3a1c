import { expect, test } from 'vitest';
import { csvColumns, csvLine, exportedRounds } from '../../../src/server/backoffice/export.ts';
import { reportTotals } from '../../../src/server/backoffice/report.ts';
import { roundPage } from '../../../src/server/backoffice/round-page.tsx';
import { loadRoundDetail } from '../../../src/server/backoffice/rounds.ts';
import { voidByStaff } from '../../../src/server/backoffice/void.ts';
import { STAFF } from './actor.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { newPlayer } from '../support/player.ts';

const start = serversOnAnyDatabase();
const RETURNS = { main: 0.995947619, pairs: 0.938906752, poker: 0.953790303 };

/** Four settled rounds and a void one. Only the first pair wins its side bet, and only the last hand wins. */
async function played() {
  const server = await start({ config: { tables: { main: {}, side: { game: 'side-bets' } } } });
  const metricsUrl = await server.listenForMetrics();
  const ids = [];
  for (const [table, cards, bets, sideBets] of [
    ['side', '8H 9S 8D TC', [1000, 0, 0], { pairs: [100, 0, 0], poker: [50, 0, 0] }],
    ['side', 'TS 2H 9C 7D 5S TC', [200, 0, 200], { pairs: [100, 0, 200] }],
    ['side', 'TS 9H 8D KC', [600, 0, 0]],
    ['main', 'TS 9H KD 9C', [1000, 0, 0]],
  ]) {
    const player = await newPlayer(server, { player: 'ana', table, cards });
    let { round } = await player.deal(bets, sideBets);
    while (round.actions.length > 0) ({ round } = await player.act('stand'));
    ids.push(round.id);
  }
  const player = await newPlayer(server, { player: 'ana', table: 'side', cards: '8H 9S 8H TC' });
  const { round } = await player.deal([1000, 0, 0], { pairs: [70, 0, 0] });
  await voidByStaff(
    server.database,
    undefined,
    round.id,
    { reason: 'A complaint', cancelSideWin: true },
    STAFF,
  );
  await server.advance(1000);
  return { ...server, metricsUrl, ids: [...ids, round.id], money: await player.money() };
}

test('report and the metrics keep each side bet apart, and their totals are what the wallet saw', async () => {
  const { database, metricsUrl, money } = await played();
  const [totals] = await reportTotals(database, {});
  const figures = (rounds, staked, returned, rtp) => ({
    ...{ rounds, staked: BigInt(staked), returned: BigInt(returned), actualRtp: returned / staked },
    theoreticalRtp: expect.closeTo(rtp, 8),
  });
  expect(totals).toMatchObject({
    ...figures(4, 3450, 3300, (3000 * RETURNS.main + 400 * RETURNS.pairs + 50 * RETURNS.poker) / 3450),
    voids: 1,
    mainGame: figures(4, 3000, 2000, RETURNS.main),
    sideBets: {
      // Each round is 975 from what the actual return would give it.
      pairs: { ...figures(2, 400, 1300, RETURNS.pairs), standardError: expect.closeTo((2 * 975) / 400, 12) },
      poker: { ...figures(1, 50, 0, RETURNS.poker), standardError: null },
    },
  });
  expect(money).toBe(10000 + Number(totals.returned - totals.staked));
  expect((await (await fetch(metricsUrl)).text()).split('\n')).toEqual(
    expect.arrayContaining([
      'blackjack_staked_total{currency="EUR"} 3450',
      'blackjack_side_bets_staked_total{currency="EUR",kind="pairs"} 400',
      'blackjack_side_bets_returned_total{currency="EUR",kind="pairs"} 1300',
    ]),
  );
});

test("export and the round page show each round's side bets, and no win in a void one", async () => {
  const { database, ids } = await played();
  const rounds = [];
  for await (const round of exportedRounds(database, {})) rounds.push(round);
  const inOrder = ids.map((id) => rounds.find((round) => round.id === id));
  const columns = await csvColumns(database, {});
  expect(columns.slice(-4)).toEqual(['voidReason', 'sideBets', 'sideStaked', 'sideReturned']);
  expect(inOrder.map((round) => csvLine(round, columns).trim().split(',').slice(-3))).toEqual([
    ['pairs=100/0/0 poker=50/0/0', '150', '1300'],
    ['pairs=100/0/200', '300', '0'],
    ['', '0', '0'],
    ['', '0', '0'],
    ['pairs=70/0/0', '70', '70'],
  ]);
  const without = await csvColumns(database, { player: 'nobody' });
  expect(without).toEqual(columns.slice(0, -3));
  expect(() => csvLine(inOrder[0], without)).toThrow('Export it again');

  const config = { tables: { main: { currencies: { EUR: { decimals: 2 } } } } };
  const textOf = async (id) =>
    roundPage(await loadRoundDetail({ database, config }, id)).replace(/(<[^>]*>)+/g, '|');
  expect(await textOf(ids[0])).toContain(
    '|Box 1|Pairs|1.00 EUR|coloured pair|13.00 EUR|Box 1|Poker hand|0.50 EUR|lose|0.00 EUR|',
  );
  expect(await textOf(ids[4])).toContain('|Box 1|Pairs|0.70 EUR|Transactions|');
});
