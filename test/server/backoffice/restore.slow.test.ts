import { describe, expect, onTestFinished, test } from 'vitest';
import { runBeside } from '../../cli/run.ts';
import { openDatabase } from '../../../src/server/store/database.ts';
import { temporaryDatabase } from '../support/databases.ts';
import { hub88Options, startTestWallet, UNITS } from '../support/hub88/test-wallet.ts';
import { CLIENT_SEED, playerWith } from '../support/player.ts';
import { backUp, NO_POSTGRES, POSTGRES } from '../support/postgres.ts';
import { secretFor } from '../support/secrets.ts';
import { startServer } from '../support/start-server.ts';

/** Twenty against nineteen, and eleven against twenty with a ten to come. */
const [TWENTY, ELEVEN] = ['T 9 T T', '5 T 6 T T'].map((values) => secretFor(values, CLIENT_SEED));

describe.skipIf(NO_POSTGRES)(`on ${POSTGRES}`, () => {
  test('a backup is restored after more was played, and no secret is used again and nothing is paid twice', async () => {
    const faults = [];
    const wallet = await startTestWallet({ faultFor: () => faults.shift() });
    onTestFinished(wallet.close);
    const money = () =>
      Object.fromEntries([...wallet.ledger.balances].map(([user, units]) => [user, units / UNITS]));
    async function serverOn(url) {
      const database = await openDatabase({ url });
      const server = await startServer({ database, ...hub88Options(wallet) });
      onTestFinished(() => server.close().then(() => database.destroy()));
      return server;
    }
    async function launch(server, user, secret) {
      const { token } = await wallet.launch(server.url, { user });
      await server.arrange(user, { secret });
      return playerWith(server, token);
    }
    const command = (url, ...args) => runBeside([...args, '--database-url', url]);
    const linesOf = ({ stdout }) =>
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));

    // The backup catches a player between rounds, three in mid-round, a win that is owed and a bet on its way.
    const [lost, restored] = [await temporaryDatabase(), await temporaryDatabase()];
    const before = await serverOn(lost);
    const players = {};
    for (const user of ['between', 'stands', 'away', 'owed', 'betting'])
      players[user] = await launch(before, user, TWENTY);
    players.hits = await launch(before, 'hits', ELEVEN);
    for (const user of ['stands', 'away', 'owed', 'hits']) await players[user].deal();
    expect(await command(lost, 'after-restore')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('A server is running'),
    });
    const held = () => new Promise((resolve) => faults.push(resolve));
    const [heldWin, win] = [held(), players.owed.act('stand')];
    const calls = [await heldWin];
    const [heldBet, bet] = [held(), players.betting.deal()];
    calls.push(await heldBet);
    const restoreInto = await backUp(lost);

    for (const { send, apply } of calls) send(apply());
    await Promise.all([win, bet, players.between.deal(), players.hits.act('hit')]);
    for (const user of ['stands', 'betting']) await players[user].act('stand');
    const { proof } = (await players.between.act('stand')).round;
    await before.stop();
    const paid = { between: 11000, stands: 11000, away: 9000, owed: 11000, betting: 11000, hits: 11000 };
    expect(money()).toEqual(paid);

    await restoreInto(restored);
    const recovery = await command(restored, 'after-restore');
    expect(linesOf(recovery).sort((a, b) => a.player.localeCompare(b.player))).toMatchObject([
      { player: 'away', kind: 'round', staked: 1000, returned: 2000 },
      { player: 'betting', kind: 'bet', staked: 1000 },
      { player: 'hits', kind: 'round', staked: 1000, returned: 0 },
      { player: 'stands', kind: 'round', staked: 1000, returned: 2000 },
    ]);
    expect(linesOf(await command(restored, 'after-restore'))).toEqual(
      expect.arrayContaining(linesOf(recovery)),
    );

    const after = await serverOn(restored);
    await after.advance(3_600_000);
    const standings = async () =>
      linesOf(await command(restored, 'owed'))
        .map(({ player, standing }) => `${player} ${standing}`)
        .sort();
    await expect.poll(standings, { timeout: 60_000 }).toEqual(['betting conflict', 'hits conflict']);
    expect(money()).toEqual({ ...paid, away: 11000 });

    // Even an operator who sends the held rollback by mistake does not give back a stake that was played.
    const { id } = linesOf(await command(restored, 'owed', '--player', 'betting'))[0];
    await command(restored, 'owed', '--retry', id);
    await expect.poll(standings, { timeout: 60_000 }).toEqual(['betting conflict', 'hits conflict']);
    expect(money().betting).toBe(11000);

    expect((await (await playerWith(after, players.between.token)).open()).error.code).toBe(
      'session-expired',
    );
    const session = await (await launch(after, 'between')).open();
    expect(session).toMatchObject({ balance: 11000, round: null });
    expect(session.commitment).not.toBe(proof.commitment);
  });
});
