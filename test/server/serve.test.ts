import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve as serveOwn, WalletRefusal } from 'blackjack-table/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runBeside } from '../cli/run.ts';
import { dealCommand, httpAdapter, request } from './support/player.ts';
import { temporaryDatabase } from './support/databases.ts';
import { NO_POSTGRES, POSTGRES, startPostgres } from './support/postgres.ts';
import { serve, temporaryFolder } from './support/serve-process.ts';
import { keys } from './support/hub88/servers.ts';
import { newKeys, pemFile } from './support/hub88/keys.ts';

test('serve refuses a wallet that it cannot use, and names the cause', async () => {
  const folder = temporaryFolder();
  const [ours, theirs] = [
    pemFile(folder, 'ours.pem', keys.game.privateKey),
    pemFile(folder, 'theirs.pem', keys.hub.publicKey),
  ];
  const weak = pemFile(folder, 'weak.pem', newKeys(1024).privateKey);
  const config = join(folder, 'config.json');
  const currencies = { BTC: { decimals: 8 }, IDR: { decimals: 0, max: 1e10 }, EUR: {} };
  writeFileSync(config, JSON.stringify({ tables: { main: { currencies } } }));
  // Each fails before any call is made.
  const wallet = (key, publicKey) => [
    '--wallet-url',
    'https://wallet.invalid',
    '--wallet-key',
    key,
    '--wallet-public-key',
    publicKey,
  ];
  const cases = [
    [['--wallet-key', ours], /--wallet-public-key together/],
    [['--wallet-url', 'wallet.invalid'], /must start with https/],
    [[...wallet(ours, theirs), '--demo'], /cannot be used with/],
    [wallet(theirs, theirs), /Cannot read \S+theirs.pem as a private key/],
    [wallet(ours, ours), /holds a private key/],
    [wallet(weak, theirs), /2048 bits or more/],
    [
      [...wallet(ours, theirs), '--config', config],
      /BTC has 8 decimals.*\n.*IDR.max is 10000000000, too large.*\n$/,
    ],
  ];
  await Promise.all(
    cases.map(async ([args, message]) =>
      expect(await runBeside(['serve', '--port', '0', '--data', folder, ...args])).toEqual({
        status: 1,
        stdout: '',
        stderr: expect.stringMatching(message),
      }),
    ),
  );
});

test('serve, serve() and site refuse a game that favours the player, and create nothing', async () => {
  const folder = temporaryFolder();
  const [file, made] = [join(folder, 'config.json'), join(folder, 'made')];
  const config = { tables: { one: { rules: { decks: 1 } } } };
  writeFileSync(file, JSON.stringify(config));
  const cause = 'tables.one.rules make the main game return 100.14%';
  const commands = [
    ['serve', '--port', '0', '--data', made],
    ['site', made],
  ];
  for (const result of await Promise.all(commands.map((args) => runBeside([...args, '--config', file]))))
    expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(cause) });
  const wallet = { balance() {}, debit() {}, credit() {}, rollback() {} };
  await expect(serveOwn({ wallet, walletName: 'own', data: made, port: 0, config })).rejects.toThrow(cause);
  expect(existsSync(made)).toBe(false);
});

describe.skipIf(NO_POSTGRES)(`on ${POSTGRES}`, () => {
  test('without --demo a demo token is refused, and metrics outlive the database', async () => {
    const { url, crash, close } = await startPostgres();
    onTestFinished(close);
    const plain = serve(['--database-url', url, '--metrics-port', '0']);
    const [demoUrl, plainUrl] = await Promise.all([
      serve(['--database-url', url, '--demo']).listening(),
      plain.listening(),
    ]);
    const { token } = (await request(`${demoUrl}/demo/players`, null, {})).body;
    expect((await httpAdapter(plainUrl, token).open()).error.code).toBe('unauthorized');
    expect((await httpAdapter(demoUrl, token).open()).balance).toBe(100000);

    const scrape = async () => (await fetch(/Metrics on (\S+)/.exec(plain.output.stdout)[1])).text();
    expect(await scrape()).toContain('blackjack_database_up 1');
    crash();
    expect(await scrape()).toContain('blackjack_database_up 0');
  });

  test("the package's server plays on a wallet of one's own", async () => {
    const log = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    onTestFinished(() => log.mockRestore());
    const debits = [];
    const answers = [
      () => ({ balance: 400 }),
      () => ({ taken: true, balance: 4.5 }),
      () => ({ taken: true, balance: 4000 }),
    ];
    const rolledBack = [];
    const wallet = {
      async balance({ walletToken }) {
        if (walletToken !== 'current') throw new WalletRefusal('session-ended', 'Logged out');
        return 5000;
      },
      debit: async (transfer) => (debits.push(transfer), answers.shift()()),
      credit: async () => {},
      rollback: async ({ debitId }) => void rolledBack.push(debitId),
    };
    const options = { wallet, walletName: 'http://own', databaseUrl: await temporaryDatabase(), port: 0 };
    await expect(serveOwn({ ...options, walletName: 'demo' })).rejects.toThrow('a built-in wallet');
    await expect(serveOwn({ ...options, wallet: {} })).rejects.toThrow('must have the methods');
    const server = await serveOwn({ ...options, officePort: 0 });
    onTestFinished(server.close);
    expect((await request(`${server.officeUrl}/api/rounds`)).status).toBe(401);
    const launch = async (asked) =>
      httpAdapter(server.url, await server.launch({ player: 'ana', currency: 'ron', ...asked }));
    await expect(launch({ currency: 'SEK' })).rejects.toThrow('currency must be one of');
    expect((await (await launch({ walletToken: 'old' })).open()).error.code).toBe('session-expired');

    const player = await launch({ walletToken: 'current', lobbyUrl: 'https://casino.example/' });
    expect(await player.open()).toMatchObject({
      balance: 5000,
      table: { links: { lobby: 'https://casino.example/' } },
    });
    const replies = [
      await player.send(dealCommand(0)),
      await player.send(dealCommand(0)),
      await player.send(dealCommand(0)),
    ];
    expect(replies.map(({ error, revision }) => error?.code ?? revision)).toEqual([
      'unavailable',
      'unavailable',
      1,
    ]);
    expect(rolledBack).toEqual([debits[0].id, debits[1].id]);
    expect(debits[2]).toMatchObject({ player: 'ana', currency: 'RON', amount: 1000, walletToken: 'current' });
  });
});
