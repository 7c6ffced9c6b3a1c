import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { download } from '../../../src/server/backoffice/downloads.ts';
import { financeReport } from '../../../src/server/backoffice/report.ts';
import { voidByStaff } from '../../../src/server/backoffice/void.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { FAULTS } from '../support/hub88/faults.ts';
import { UNITS } from '../support/hub88/test-wallet.ts';
import { STAFF } from './actor.ts';
import { ELEVEN, startCasino, TWENTY } from './casino.ts';

const start = serversOnAnyDatabase();

test("a day's revenue and its downloads equal the wallet's ledger on both days when the clocks change", async () => {
  const { server, database, north, south, clock, sit, playAt } = await startCasino(start);
  const user = '=Ștefan';
  await sit(north, { user, balance: 1e6 });
  const held = () => north.ledger.balances.get(user) / UNITS;
  async function csv(what, query) {
    const { lines } = await download(database, north.scope, what, query, STAFF);
    return Papa.parse(await text(lines), { header: true, skipEmptyLines: true }).data;
  }

  for (const [from, to, first, end] of [
    ['2026-03-29', '2026-03-30', '2026-03-28T22:00Z', '2026-03-29T21:00Z'],
    ['2026-10-25', '2026-10-26', '2026-10-24T21:00Z', '2026-10-25T22:00Z'],
  ]) {
    await playAt(Date.parse(first) - 1, north, { user, bet: 200 });
    const atStart = held();
    const ids = [await playAt(first, north, { user, bet: 400 })];
    await playAt(first, south, { user });
    north.fault = (kind) => kind === 'bet' && FAULTS['answers 500 after applying'];
    await (await sit(north, { user })).deal([700, 0, 0]);
    north.fault = undefined;
    await server.advance(0);
    ids.push(await playAt(Date.parse(end) - 1, north, { user, bet: 1600, secret: ELEVEN, table: 'side' }));
    const revenue = atStart - held();
    await playAt(end, north, { user, bet: 3200 });

    const report = await financeReport(database, north.scope, { from, to, by: 'game' });
    const whole = { rounds: 2, staked: '2000', ggr: String(revenue), decimals: 2, wallet: 'http:north' };
    expect([revenue, report]).toMatchObject([
      1200,
      {
        timeZone: 'Europe/Bucharest',
        totals: [whole],
        days: [
          {
            ...whole,
            day: from,
            actualRtp: 0.4,
            theoreticalRtp: expect.closeTo(0.996, 3),
            standardError: expect.closeTo(0.64),
          },
        ],
        rows: [
          { game: 'classic', ggr: '-400' },
          { game: 'side-bets', ggr: '1600' },
        ],
      },
    ]);
    expect(await csv('rounds', { from, to })).toMatchObject(ids.map((id) => ({ id, player: `'${user}` })));
    const transactions = await csv('transactions', { from, to });
    expect(
      transactions.map(({ kind, amount, state, roundState, player }) =>
        [kind, amount, state, roundState, player].join(),
      ),
    ).toEqual(
      [
        'bet,400,taken,settled',
        'win,800,paid,settled',
        'bet,1600,taken,settled',
        'win,0,paid,settled',
        'bet,700,rolled-back,not-dealt',
        'rollback,700,paid,not-dealt',
      ].map((line) => `${line},'${user}`),
    );
    expect(transactions.filter(({ id }) => !north.ledger.transactions.has(id))).toEqual([]);
  }

  clock.time = undefined;
  const { round } = await (await sit(north, { user, secret: TWENTY })).deal();
  await voidByStaff(database, undefined, round.id, { reason: 'A complaint' }, STAFF);
  await database.updateTable('rounds').set({ staked: Number.MAX_SAFE_INTEGER }).execute();
  expect((await financeReport(database, undefined, {})).totals).toMatchObject([
    { wallet: 'http:north', voids: 1, staked: String(8n * BigInt(Number.MAX_SAFE_INTEGER)) },
    { wallet: 'http:south', rounds: 2 },
  ]);
  await expect(financeReport(database, undefined, { by: 'player' })).rejects.toThrow('"by" must be any of');
  const log = database.selectFrom('auditLog').select('operator').where('action', '=', 'download');
  expect(await log.execute()).toEqual(Array(4).fill({ operator: 'north' }));
});
