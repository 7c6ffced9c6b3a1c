export type { Launch } from './launch.ts';
export { serve, type GameServer, type ServeOptions } from './serve.ts';
export { WalletRefusal, type Wallet } from './wallets/wallet.ts';
