import { onTestFinished } from 'vitest';
import { request, playerWith } from '../player.ts';
import { hub88Options, newKeyPairs, startTestWallet, UNITS } from './test-wallet.ts';

export const keys = newKeyPairs();

/** A server from `start` and a test wallet. Each player has queues of `faults`, and a list of `calls`, by kind. */
export async function startWithHub88(start, config) {
  const byKind = () => ({ balance: [], bet: [], win: [], rollback: [] });
  const users = new Map();
  const wallet = await startTestWallet({
    keys,
    faultFor(kind, call) {
      const user = users.get(call.supplier_user);
      user?.calls[kind].push(call);
      return user?.faults[kind].shift();
    },
  });
  onTestFinished(wallet.close);
  const options = { ...hub88Options(wallet, config), stacked: new Map() };
  const server = await start(options);
  return {
    wallet,
    server,
    another: () => start(options),
    async newPlayer({ cards, ...asked } = {}) {
      const launched = await wallet.launch(server.url, asked);
      const { user, token } = launched;
      if (!users.has(user)) users.set(user, { faults: byKind(), calls: byKind() });
      await server.arrange(user, { cards });
      return {
        ...launched,
        ...users.get(user),
        ...(await playerWith(server, token)),
        money: () => wallet.ledger.balances.get(user) / UNITS,
        pending: async () => (await request(`${server.url}/v1/history`, token)).headers.get('pending-return'),
      };
    },
  };
}
