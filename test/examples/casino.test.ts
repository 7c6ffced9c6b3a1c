import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { COMMAND } from '../server/support/child-process.ts';
import { serversOnAnyDatabase } from '../server/support/databases.ts';
import { playerWith } from '../server/support/player.ts';
import { temporaryFolder } from '../server/support/serve-process.ts';
import { newSecret } from '../server/wallets/http-wallet.ts';

const start = serversOnAnyDatabase();
const hasPython = process.env.REQUIRE_PYTHON || spawnSync('python3', ['--version']).status === 0;

/** Isolated, so that it can import nothing but the standard library. */
async function startCasino(...flags) {
  vi.stubEnv('NORTH_SECRET', newSecret());
  onTestFinished(() => vi.unstubAllEnvs());
  const database = join(temporaryFolder(), 'casino.db');
  const args = ['-I', '-S', 'examples/casino.py', '--port', '0', '--database', database, ...flags];
  const child = spawn('python3', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(child, 'close');
  onTestFinished(() => (child.kill(), closed));
  const [output] = await Promise.race([once(child.stdout, 'data'), closed]);
  return /^Listening on (\S+)/.exec(output)[1];
}

describe.runIf(hasPython)('the example casino', () => {
  test('launches a player, takes her stakes, and pays her after she has logged out', async () => {
    const server = await start({ demo: false, walletName: '' });
    const casino = await startCasino('--game-url', server.url);
    const north = { tables: ['main'], secretEnv: 'NORTH_SECRET', walletUrl: `${casino}/wallet` };
    expect(await server.reload({ operators: { north } })).toBe(true);
    const press = async (path, cookie, body) =>
      (await fetch(casino + path, { method: 'POST', headers: { cookie }, body, redirect: 'manual' })).headers;
    const logIn = async () => (await press('/log-in', '', 'player=ana')).get('set-cookie').split(';')[0];

    const cookie = await logIn();
    const address = new URL((await press('/play', cookie)).get('location'));
    expect(address.origin).toBe(server.url);
    await server.arrange('ana', { cards: '8S 9H 8D 8C TS TD' });
    const player = await playerWith(server, address.searchParams.get('token'));
    expect((await player.deal()).balance).toBe(99_000);
    expect((await player.act('split')).balance).toBe(98_000);
    await player.act('stand');
    await press('/log-out', cookie);
    expect((await player.act('stand')).round.returned).toBe(4000);
    expect((await player.deal()).error.code).toBe('session-expired');

    await server.advance(2000);
    const lobby = await fetch(casino, { headers: { cookie: await logIn() } });
    expect(await lobby.text()).toContain('ana has 1020.00 EUR');
  });

  test('passes check-wallet, which fails under another secret', async () => {
    const wallet = `${await startCasino()}/wallet`;
    const flags = [
      '--secret-env',
      'NORTH_SECRET',
      '--player',
      'test',
      '--currency',
      'EUR',
      '--timeout-ms',
      '60000',
    ];
    const check = () => promisify(execFile)(process.execPath, [COMMAND, 'check-wallet', wallet, ...flags]);
    const { stdout } = await check();
    expect(stdout).toMatch(/No fault found in (\d+) of \1 checks.*\nThe balance is 100000, as it was/);

    vi.stubEnv('NORTH_SECRET', newSecret());
    await expect(check()).rejects.toMatchObject({ code: 1, stdout: expect.stringContaining('HTTP 401') });
  });
});
