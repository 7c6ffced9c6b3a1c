import { expect, test } from 'vitest';
import { startOfDay } from '../../../src/locale/time-zones.ts';
import { reportTotals } from '../../../src/server/backoffice/report.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { newPlayer } from '../support/player.ts';

const start = serversOnAnyDatabase();

test.each([
  ['2026-03-01', 'UTC', '2026-03-01T00:00Z'],
  ['2026-03-29', 'Europe/Bucharest', '2026-03-28T22:00Z'],
  ['2026-03-30', 'Europe/Bucharest', '2026-03-29T21:00Z'],
  ['2026-03-01', 'Asia/Kathmandu', '2026-02-28T18:15Z'],
  ['2026-03-01', 'Pacific/Kiritimati', '2026-02-28T10:00Z'],
  // Summer time began at midnight, so the day began at one.
  ['2018-11-04', 'America/Sao_Paulo', '2018-11-04T03:00Z'],
])('%s in %s starts at %s', (day, timeZone, moment) => {
  expect(startOfDay(day, timeZone)).toEqual(new Date(moment));
});

test("a report's days follow summer time, and two tables of one game are one row of it", async () => {
  let time = '2026-03-28T21:59:59.999Z';
  const european = { game: 'european' };
  const server = await start({
    now: () => new Date(time),
    config: {
      tables: {
        a: european,
        b: { ...european, rules: { holeCard: true, doubleOn: 'any' } },
        c: { game: 'side-bets' },
      },
    },
  });
  for (const [at, table, sideBets] of [
    [time, 'a'],
    ['2026-03-28T22:00:00.000Z', 'b'],
    ['2026-03-29T20:59:59.999Z', 'a'],
    ['2026-03-29T21:00:00.000Z', 'c', { pairs: [100, 0, 0] }],
  ]) {
    time = at;
    await (await newPlayer(server, { table, cards: 'AS 9H KD 9C' })).deal([1000, 0, 0], sideBets);
  }
  const rows = async (by, timeZone) =>
    (await reportTotals(server.database, {}, { by, timeZone })).map((row) => [
      ...by.map((name) => row[name]),
      row.rounds,
      row.ggr,
    ]);

  expect(await rows(['day'], 'Europe/Bucharest')).toEqual([
    ['2026-03-28', 1, -1500n],
    ['2026-03-29', 2, -3000n],
    ['2026-03-30', 1, -1400n],
  ]);
  expect(await rows(['game', 'day'])).toEqual([
    ['european', '2026-03-28', 2, -3000n],
    ['european', '2026-03-29', 1, -1500n],
    ['side-bets', '2026-03-29', 1, -1400n],
  ]);
  const byTable = await reportTotals(server.database, {}, { by: ['table'] });
  expect(byTable.map(({ table, sideBets }) => [table, sideBets?.pairs.staked])).toEqual([
    ['a', undefined],
    ['b', undefined],
    ['c', 100n],
  ]);
});
