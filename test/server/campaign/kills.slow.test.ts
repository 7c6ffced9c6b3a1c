import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../../src/server/store/database.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { httpAdapter, netOf, playAtRandom, request, wholeHistory } from '../support/player.ts';
import { temporaryDatabase } from '../support/databases.ts';
import { NO_POSTGRES } from '../support/postgres.ts';
import { serve, temporaryFolder } from '../support/serve-process.ts';
import { startServer } from '../support/start-server.ts';

const BALANCE = 10_000_000;
const KILLS = 4;

/** Four players play through kills and dropped replies. What they saw must be what the ledger holds. */
async function playThroughKills(place, flags) {
  const config = join(temporaryFolder(), 'config.json');
  writeFileSync(
    config,
    JSON.stringify({ limits: { walletTimeoutMs: 300, requestsPerToken: 1e6, requestsPerAddress: 1e6 } }),
  );
  const args = ['--demo', '--config', config, ...flags];
  const random = seededRandom(11);
  let server = serve(args);
  let url = await server.listening();
  let playing = true;
  let answered = 0;
  const deadline = AbortSignal.timeout(500_000);

  const players = [1, 2, 3, 4].map(async (seed) => {
    const { token, player } = (await request(`${url}/demo/players`, null, { balance: BALANCE })).body;
    async function send(command) {
      const answer = await httpAdapter(url, token)
        .send(command)
        .catch(() => undefined);
      if (!answer || answer.error?.code === 'unavailable') {
        await sleep(50, undefined, { signal: deadline });
        return send(command);
      }
      answered++;
      if (random() % 5 > 0) return answer;
      const again = await send(command);
      expect(again).toEqual(answer);
      return again;
    }
    return { token, player, seen: await playAtRandom(send, seededRandom(seed), () => playing) };
  });
  for (let kill = 0; kill < KILLS; kill++) {
    const enough = answered + 30;
    await vi.waitUntil(() => answered >= enough, 120_000);
    await sleep(random() % 200);
    await server.kill('SIGKILL');
    server = serve(args);
    url = await server.listening();
  }
  playing = false;

  const results = await Promise.all(players);
  for (const { token, seen } of results) {
    const history = await wholeHistory(httpAdapter(url, token));
    expect(history.map(({ id, proof, view }) => ({ id, proof, ...view })).reverse()).toEqual(seen);
    expect((await httpAdapter(url, token).open()).balance).toBe(BALANCE + netOf(seen));
  }
  expect(await server.kill('SIGTERM')).toBe(0);
  const database = await openDatabase(place);
  onTestFinished(() => database.destroy());
  // A payment that a killed server was sending is taken over when its hold ends.
  const heir = await startServer({ database, sweepEveryMs: 2 ** 30 });
  onTestFinished(heir.close);
  await heir.advance(60_000);
  for (const { player, seen } of results) {
    expect(await heir.ledger.balance({ player, currency: 'EUR' })).toBe(BALANCE + netOf(seen));
  }
}

test('on a PGlite folder, kill -9 in its creation and then in play loses no money', async () => {
  const folder = temporaryFolder();
  const first = serve(['--data', folder]);
  await vi.waitUntil(() => existsSync(join(folder, 'database.new')), 120_000);
  await first.kill('SIGKILL');
  await playThroughKills({ folder }, ['--data', folder]);
});

test.skipIf(NO_POSTGRES)('on PostgreSQL, kill -9 in play loses no money', async () => {
  const url = await temporaryDatabase();
  await playThroughKills({ url }, ['--database-url', url]);
});
