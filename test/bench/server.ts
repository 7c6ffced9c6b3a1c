import { ask } from '../server/support/child-process.ts';
import { startTestWallet } from '../server/support/hub88/test-wallet.ts';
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

await onBench(async ({ url, folder, start, serve }) => {
  const wallet = await startTestWallet();
  try {
    const bare = await start(['--import', 'tsx', 'test/bench/support/bare-route.ts', url]);
    const demo = await serve(url, ['--demo']);
    const signed = await serve(url, wallet.flags(folder));
    const tokens = await demoTokens(demo);
    const loads = {
      'Bare route': await everyPlayer((id) => async () => {
        if (!(await ask(bare, '', { id })).count) throw new Error('The bare route failed');
      }),
      'Commands, demo wallet': await everyPlayer((index) => playerAt(demo, tokens[index])),
      'Commands, signed wallet': await everyPlayer(async () =>
        playerAt(signed, (await wallet.launch(signed, { balance: BALANCE })).token),
      ),
    };
    console.log(`${PLAYERS} players who never pause, on one server and PostgreSQL:`);
    printRates(await inTurns(loads, { turns: 5, seconds: 5 }), 'Bare route');
  } finally {
    await wallet.close();
  }
});
