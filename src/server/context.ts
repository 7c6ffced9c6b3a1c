import { randomBytes } from 'node:crypto';
import type { FastifyBaseLogger } from 'fastify';
import type { provenShoe } from '../fairness/shuffle.ts';
import type { ServerConfig } from './config.ts';
import type { Integrity } from './integrity.ts';
import type { Store } from './store/accounts.ts';
import type { Heartbeat } from './store/heartbeat.ts';
import type { Wallet } from './wallets/wallet.ts';

/** All that play on one wallet depends on. None of it is state: that is in the database, which servers may share. */
export interface ServerContext extends Store {
  /** With this wallet's tables alone. A reload changes it, so read it when it is needed. */
  readonly config: ServerConfig;
  /** Its id under `operators`. The main wallet has none. */
  readonly operator: string | undefined;
  readonly wallet: Wallet;
  /** Marks the accounts that are this wallet's, so that one wallet's money never reaches another. */
  readonly walletName: string;
  readonly heartbeat: Heartbeat;
  readonly integrity: Pick<Integrity, 'version' | 'intact'>;
  /** By the database's clock. */
  readonly now: () => Date;
  readonly newSecret: () => string;
  readonly shuffle: typeof provenShoe;
  readonly log: Pick<FastifyBaseLogger, 'info' | 'warn' | 'error'>;
}

const HOLD_MARGIN_MS = 1000;

/** 32 secret bytes, in hex. */
export function newSecret(): string {
  return randomBytes(32).toString('hex');
}

export function fromNow({ now }: Pick<ServerContext, 'now'>, milliseconds: number): Date {
  return new Date(now().getTime() + Math.ceil(milliseconds));
}

/** When a wallet call that starts now must be over, so that another server may take its caller for dead. */
export function holdDeadline(context: ServerContext): Date {
  return fromNow(context, context.config.limits.walletTimeoutMs + HOLD_MARGIN_MS);
}
