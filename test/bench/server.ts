// With arguments, it runs only some wallets, or more briefly: `server.ts http --turns 2 --seconds 3`.
import { randomBytes } from 'node:crypto';
import { parseArgs } from 'node:util';
import { ask } from '../server/support/child-process.ts';
import { startTestWallet } from '../server/support/hub88/test-wallet.ts';
import { launch, startHttpWallet } from '../server/wallets/http-wallet.ts';
import {
  BALANCE,
  demoTokens,
  everyPlayer,
  inTurns,
  onBench,
  playerAt,
  PLAYERS,
  printRates,
} from './support/load.ts';

const openWallets = [];

/** Each gives the address of a server on that wallet, and a token for each player. */
const WALLETS = {
  async demo({ url, serve }) {
    const server = await serve(url, ['--demo']);
    return { name: 'demo', server, tokens: await demoTokens(server) };
  },
  async http({ url, serve }) {
    const secret = (process.env.BENCH_SECRET = `whsec_${randomBytes(32).toString('base64')}`);
    const wallet = await startHttpWallet({ secret, opening: BALANCE });
    openWallets.push(wallet);
    const operators = { bench: { tables: ['main'], secretEnv: 'BENCH_SECRET', walletUrl: wallet.url } };
    const server = await serve(url, [], { operators });
    const tokens = await everyPlayer(
      async (index) => (await launch(server, 'bench', secret, { player: `p${index}` })).body.token,
    );
    return { name: 'HTTP', server, tokens };
  },
  async hub88({ url, serve, folder }) {
    const wallet = await startTestWallet();
    openWallets.push(wallet);
    const server = await serve(url, wallet.flags(folder));
    const tokens = await everyPlayer(async () => (await wallet.launch(server, { balance: BALANCE })).token);
    return { name: 'Hub88', server, tokens };
  },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { turns: { type: 'string', default: '5' }, seconds: { type: 'string', default: '5' } },
});
const chosen = positionals.length > 0 ? positionals : Object.keys(WALLETS);
if (!chosen.every((name) => Object.hasOwn(WALLETS, name)))
  throw new Error(`Choose among ${Object.keys(WALLETS).join(', ')}`);

await onBench(async (bench) => {
  try {
    const bare = await bench.start(['--import', 'tsx', 'test/bench/support/bare-route.ts', bench.url]);
    const loads = {
      'Bare route': await everyPlayer((id) => async () => {
        if (!(await ask(bare, '', { id })).count) throw new Error('The bare route failed');
      }),
    };
    for (const wallet of chosen) {
      const { name, server, tokens } = await WALLETS[wallet](bench);
      loads[`Commands, ${name} wallet`] = await everyPlayer((index) => playerAt(server, tokens[index]));
    }
    console.log(`${PLAYERS} players who never pause, on one server and PostgreSQL:`);
    const timing = { turns: Number(values.turns), seconds: Number(values.seconds) };
    printRates(await inTurns(loads, timing), 'Bare route');
  } finally {
    await Promise.all(openWallets.map((wallet) => wallet.close()));
  }
});
