export type { Launch } from './launch.ts';
export { serve, type GameServer, type ServeOptions, type Wallet } from './serve.ts';
export { WalletRefusal } from './wallets/wallet.ts';
