import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { DEFAULT_RULES } from '../../../src/engine/rules.ts';
import { exactReturn } from '../../../src/odds/return.ts';
import { exportedRounds } from '../../../src/server/backoffice/export.ts';
import { storeRounds } from '../../bench/support/stored-rounds.ts';
import { runBeside } from '../../cli/run.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { COMMAND } from '../support/child-process.ts';
import { serversOnPostgres } from '../support/databases.ts';
import { dealCommand, newPlayer, playAtRandom } from '../support/player.ts';
import { NO_POSTGRES, POSTGRES } from '../support/postgres.ts';
import { startWithHub88 } from '../support/hub88/servers.ts';
import { FAULTS, refusing } from '../support/hub88/faults.ts';
import { PAIR } from './casino.ts';

const BLACKJACK = 'AS 9H KD 9C';
const LOSS = 'TS 9H 8D KC';
const linesOf = ({ stdout }) =>
  stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

describe.skipIf(NO_POSTGRES)(`on ${POSTGRES}`, () => {
  const start = serversOnPostgres();
  const command = (server, ...args) => runBeside([...args, '--database-url', server.databaseUrl]);

  test('export gives the finished rounds of a period, which replay and verify read', async () => {
    let time = '2026-02-28T23:59:59.999Z';
    const server = await start({
      now: () => new Date(time),
      config: { tables: { main: { periods: { idleMinutes: 9000 } } } },
    });
    const player = await newPlayer(server);
    const seen = [];
    for (time of [time, '2026-03-01T00:00:00.000Z', '2026-03-01T12:00:00.000Z', '2026-03-02T00:00:00.000Z']) {
      let { round } = await player.deal();
      while (round.actions.length > 0)
        ({ round } = await player.act(round.phase === 'offer' ? 'decline' : 'stand'));
      seen.push(round);
    }
    const unfinished = await newPlayer(server, { cards: LOSS });
    await unfinished.deal();

    const exported = await command(
      server,
      'export',
      '--from',
      '2026-03-01',
      '--to',
      '2026-03-02T02:00+02:00',
    );
    const rounds = linesOf(exported);
    expect(rounds).toMatchObject(
      seen.slice(1, 3).map(({ id, proof }) => ({ id, proof, player: player.player, wallet: 'demo' })),
    );
    const replayed = linesOf(await runBeside(['replay'], exported.stdout));
    expect(seen.slice(1, 3)).toMatchObject(replayed);
    expect((await runBeside(['verify'], exported.stdout)).status).toBe(0);
    expect(await command(server, 'export', '--player', unfinished.player)).toMatchObject({
      status: 0,
      stdout: '',
    });
  });

  test("a long export of one player's accounts is in order of time, and fails if its reader leaves", async () => {
    const server = await start();
    for (const currency of ['EUR', 'RON']) {
      const player = await newPlayer(server, { player: 'ana', currency, balance: 1e6 });
      await playAtRandom(player.send, seededRandom(1), (rounds) => rounds < 50);
    }
    await storeRounds(server.databaseUrl, 2400, 2);
    // Those that were really played would come first by revision, and last by time.
    await server.database.deleteFrom('rounds').where('revision', '<', 1e6).execute();
    const idsOf = async (filter) => {
      const ids = [];
      for await (const { id } of exportedRounds(server.database, filter)) ids.push(id);
      return ids;
    };
    const everyone = await idsOf({});
    expect(everyone).toHaveLength(2400);
    expect(await idsOf({ player: 'ana' })).toEqual(everyone);

    const child = spawn(process.execPath, [COMMAND, 'export', '--database-url', server.databaseUrl]);
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual([
      expect.stringContaining('not complete'),
      [1, null],
    ]);
  });

  test('no text in the CSV can start a formula, whether cells end at commas or semicolons', async () => {
    const server = await start();
    const player = await newPlayer(server, { player: '@SUM(A1)', cards: BLACKJACK });
    await player.send({ ...dealCommand(0), clientSeed: ' =1+1,"x";-2;"+3' });
    const { stdout } = await command(server, 'export', '--format', 'csv', '--player', player.player);
    const [header, row, end] = stdout.split('\r\n');
    expect([header.split(',').slice(0, 5), end]).toEqual([
      ['id', 'wallet', 'operator', 'player', 'currency'],
      '',
    ]);
    expect(row).toContain(`,demo,,'@SUM(A1),EUR,main,`);
    expect(row).toContain(',settled,player,1000,2500,10000,11500,6 S17 DAS,1000 0 0,AS 9H KD 9C,,');
    expect(row).toContain(`,"' =1+1,""x"";'-2;'""+3",`);
  });

  test('report totals each currency, weighs the rules by their stakes, and leaves voids out', async () => {
    const server = await start({ config: { tables: { main: {}, two: { rules: { decks: 2 } } } } });
    const at = (table, currency, cards) => newPlayer(server, { player: 'reported', table, currency, cards });
    await (await at('main', 'RON', BLACKJACK)).deal();
    const loser = await at('two', 'RON', LOSS);
    await loser.deal([3000, 0, 0]);
    await loser.act('stand');
    const { round } = await (await at('main', 'GBP', LOSS)).deal();
    await command(server, 'void', round.id, '--reason', 'A complaint');

    const [six, two] = [6, 2].map((decks) => exactReturn({ ...DEFAULT_RULES, decks }).rtp);
    expect(linesOf(await command(server, 'report', '--json', '--player', 'reported'))).toMatchObject([
      { currency: 'GBP', rounds: 0, voids: 1, staked: 0, returned: 0, actualRtp: null },
      {
        ...{ currency: 'RON', rounds: 2, voids: 0, staked: 4000, returned: 2500, actualRtp: 0.625 },
        theoreticalRtp: expect.closeTo((six + 3 * two) / 4, 12),
        // Each round is 1875 from what the actual return would give it.
        standardError: expect.closeTo((2 * 1875) / 4000, 12),
      },
    ]);
    const { stdout } = await command(server, 'report', '--player', 'reported', '--currency', 'ron');
    expect(stdout).toMatch(/^demo +RON +2 +0 +4,000 +2,500 +62\.50% +93\.75% +99\.\d\d%$/m);
  });

  test('side bets are exported for replay and verify, and have rows of their own in the report', async () => {
    const server = await start({ config: { table: { game: 'multihand' } } });
    const player = await newPlayer(server, { balance: 1e6 });
    const { rules } = (await player.open()).table;
    const seen = await playAtRandom(player.send, seededRandom(2), (rounds) => rounds < 10, rules);
    const { stdout } = await command(server, 'export');
    expect(seen).toMatchObject(linesOf(await runBeside(['replay'], stdout)));
    expect((await runBeside(['verify'], stdout)).status).toBe(0);
    const saved = linesOf({ stdout }).find(({ sideBets }) => sideBets);
    const sent = { rules, bets: saved.bets, moves: [] };
    expect((await runBeside(['verify'], JSON.stringify({ ...saved, sent }))).stdout).toContain('(sent)');

    const [{ staked, mainGame, sideBets }] = linesOf(await command(server, 'report', '--json'));
    expect(mainGame.staked + sideBets.pairs.staked + sideBets.poker.staked).toBe(staked);
    expect((await command(server, 'report')).stdout).toMatch(
      /^demo +EUR +main game +10 .* 99\.59%\ndemo +EUR +pairs .* 93\.89%\ndemo +EUR +poker .* 95\.38%$/m,
    );
  });

  test('a complaint is answered from the command line, and each change is in the audit log', async () => {
    const server = await start({ config: { table: { game: 'side-bets' } } });
    const ana = await newPlayer(server, { player: 'Ana', secret: PAIR });
    const { round } = await ana.deal([1000, 0, 0], { pairs: [100, 0, 0] });
    const change = (...args) => command(server, ...args, '--reason', 'Complaint 7', '--staff', 'irina');

    expect(linesOf(await command(server, 'rounds', '--player', 'Ana'))).toMatchObject([
      { id: round.id, state: 'open' },
    ]);
    const sideWin = round.sideBets[0].returned;
    expect(linesOf(await command(server, 'void', '--list'))).toMatchObject([{ id: round.id, sideWin }]);
    const [{ returned }] = linesOf(await change('play-out', round.id));
    await server.advance(0);
    expect(await ana.money()).toBe(8900 + returned);
    const [, win] = linesOf(await command(server, 'export', '--transactions'));
    expect(win).toMatchObject({ kind: 'win', state: 'paid', amount: returned });
    expect(linesOf(await command(server, 'round', win.id))).toMatchObject([
      { id: round.id, endedBy: 'staff' },
    ]);
    expect(linesOf(await change('player', 'block', 'Ana'))).toMatchObject([{ block: { staff: 'irina' } }]);
    const bob = await newPlayer(server, { secret: PAIR });
    const voided = await change('void', (await bob.deal([1000, 0, 0], { pairs: [100, 0, 0] })).round.id);
    expect(linesOf(voided)).toMatchObject([{ returned: 1100, cancelledSideWin: sideWin }]);
    expect(voided.stderr).toContain(`cancels the ${sideWin} minor units of EUR`);
    const log = server.database.selectFrom('auditLog').select(['action', 'via']).where('staff', '=', 'irina');
    expect(await log.orderBy('id').execute()).toEqual(
      ['play-out', 'block', 'void'].map((action) => ({ action, via: 'command' })),
    );
  });

  test('what is owed is listed and counted, until the operator has it sent again or marks it settled', async () => {
    const { server, newPlayer } = await startWithHub88(start);
    const metricsUrl = await server.listenForMetrics();
    const [ana, bob, eve] = [
      await newPlayer({ cards: BLACKJACK }),
      await newPlayer({ cards: BLACKJACK }),
      await newPlayer(),
    ];
    for (const player of [ana, bob]) player.faults.win.push(refusing('RS_ERROR_DUPLICATE_TRANSACTION'));
    eve.faults.bet.push(FAULTS['answers 500 after applying']);
    for (const player of [ana, bob, eve]) await player.deal();

    const listed = await command(server, 'owed');
    const owed = linesOf(listed).filter(({ wallet }) => wallet !== 'demo');
    expect(owed).toMatchObject([
      {
        player: ana.user,
        kind: 'win',
        standing: 'conflict',
        amount: 2500,
        id: ana.calls.win[0].transaction_uuid,
      },
      { player: bob.user, kind: 'win', standing: 'conflict' },
      {
        player: eve.user,
        kind: 'rollback',
        standing: 'retrying',
        amount: 1000,
        bet: eve.calls.bet[0].transaction_uuid,
      },
    ]);
    const metrics = await (await fetch(metricsUrl)).text();
    expect(metrics.split('\n')).toEqual(
      expect.arrayContaining([
        'blackjack_payments_owed{standing="conflict"} 2',
        'blackjack_payments_owed{standing="refused"} 0',
        'blackjack_payments_owed_amount{currency="EUR",standing="conflict"} 5000',
        'blackjack_wallet_call_seconds_count{call="credit",result="conflict"} 2',
        'blackjack_wallet_call_seconds_count{call="debit",result="failed"} 1',
        'blackjack_request_seconds_count{route="/v1/commands",status="503"} 1',
        'blackjack_returned_total{currency="EUR"} 5000',
      ]),
    );
    expect(listed.stdout + metrics).not.toContain(ana.walletToken);
    expect((await fetch(`${server.url}/metrics`)).status).toBe(404);

    await command(server, 'owed', '--retry', owed[0].id);
    await command(server, 'owed', '--settled', owed[1].id, '--reason', 'Paid by hand');
    await server.advance(0);
    expect([ana.money(), bob.money(), eve.money(), await bob.pending()]).toEqual([11500, 9000, 10000, null]);
    expect(await command(server, 'owed', '--retry', owed[1].id)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('was paid at'),
    });
  });
});

// prettier-ignore
test.concurrent.for([
  [['export', '--from', '2026-02-30'], 'must be a date or a time with its zone'],
  [['report', '--to', '2026-03-01T12:00'], 'must be a date or a time with its zone'],
  [['export', '--from', '2026-03-01', '--to', '2026-03-01'], '--to must be later than --from'],
  [['owed', '--settled', '00000000-0000-4000-8000-000000000000'], 'Give --settled and --reason together'],
])('%j is refused', async ([args, message], { expect }) => {
  expect(await runBeside(args)).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
});
