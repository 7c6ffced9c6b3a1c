import { HUB88_WALLET, Hub88Wallet } from '../../../src/server/wallets/hub88/wallet.ts';

/** What `startServer` needs to play on a test wallet. */
export function joinedTo(wallet, config = {}) {
  const limits = { walletTimeoutMs: 30_000, ...config.limits };
  return {
    config: { ...config, limits },
    demo: false,
    walletName: HUB88_WALLET,
    wallet: () => new Hub88Wallet(wallet.url, wallet.keys.game.privateKey, limits.walletTimeoutMs),
    hub88Keys: { ours: wallet.keys.game.privateKey, theirs: wallet.keys.hub.publicKey },
  };
}
