// The wallets that one server plays on. Each has a context of its own, which knows nothing of the others.
import type { FastifyBaseLogger } from 'fastify';
import type { Metrics } from './backoffice/metrics.ts';
import type { ServerConfig } from './config.ts';
import type { ServerContext } from './context.ts';
import type { Integrity } from './integrity.ts';
import { withOnlyTables, withPublicTables, type LoadedConfig, type LoadedOperator } from './loaded-config.ts';
import { walletNameOf } from './operator-config.ts';
import { configError } from './operator-error.ts';
import { operatorOfToken } from './play/tokens.ts';
import { createStore } from './store/accounts.ts';
import {
  faultsOfLostOperators,
  fixDecimals,
  recordOperators,
  warnOfStrandedRounds,
} from './stored-config.ts';
import { httpWallet } from './wallets/http/wallet.ts';
import { withTimeoutAndChecks } from './wallets/timeout.ts';
import type { Wallet } from './wallets/wallet.ts';

export interface SharedParts extends Pick<
  ServerContext,
  'database' | 'heartbeat' | 'now' | 'newSecret' | 'shuffle'
> {
  readonly log: FastifyBaseLogger;
  readonly metrics: Metrics;
  readonly integrity: Integrity;
}

export interface Operator extends LoadedOperator {
  readonly context: ServerContext;
}

/** What a reload replaces, under a context that stays. */
interface Slot {
  operator: LoadedOperator;
  config: ServerConfig;
}

export class Operators {
  /** Of Hub88, the demo or the wallet given to `serve()`. With none, its wallet's name is empty. */
  readonly main: ServerContext;
  readonly #shared: SharedParts;
  #mainConfig: ServerConfig;
  #configured: LoadedConfig['operators'] = new Map();
  /** One that is removed stays here, and is still swept, since a round may have begun while it was being removed. */
  readonly #running = new Map<string, { slot: Slot; context: ServerContext }>();

  /** It has no operators until `apply`. */
  constructor(shared: SharedParts, config: ServerConfig, walletName: string, wallet: Wallet) {
    this.#shared = shared;
    this.#mainConfig = withPublicTables(config);
    this.main = this.#createContext(walletName, wallet, () => this.#mainConfig);
  }

  readonly named = (id: string): Operator | undefined => {
    const running = this.#configured.has(id) ? this.#running.get(id) : undefined;
    return running && { ...running.slot.operator, context: running.context };
  };

  /** Where to look a token up. Its prefix proves nothing until it has been found there. */
  readonly contextOfToken = (token: string): ServerContext | undefined => {
    const id = operatorOfToken(token);
    return id === undefined ? this.main : this.named(id)?.context;
  };

  readonly contexts = (): ServerContext[] => [
    this.main,
    ...[...this.#running.values()].map(({ context }) => context),
  ];

  /** Holds a configuration against the database, and then switches to all of it at once. If it throws, nothing has changed. */
  async apply({ config, operators }: LoadedConfig, beforeSwitch: () => Promise<void>): Promise<void> {
    const { database, metrics } = this.#shared;
    const main = { walletName: this.main.walletName, config: withPublicTables(config) };
    const slots = [...operators].map(([id, operator]) => ({
      id,
      walletName: walletNameOf(id),
      operator,
      config: withOnlyTables(config, operator.tables),
    }));
    const lost = await faultsOfLostOperators(database, [...operators.keys()]);
    // Servers of different wallets may share a database, and one must not fail to start because of another's rounds.
    const hasMainWalletAlone = main.walletName !== '' && operators.size + this.#configured.size === 0;
    if (lost.length > 0 && !hasMainWalletAlone) throw configError('The configuration', lost);
    for (const fault of lost) this.#shared.log.warn(`unless another server has this operator: ${fault}`);
    // A server with no main wallet has no accounts in it, and so no amounts to protect.
    await fixDecimals(database, main.walletName === '' ? slots : [main, ...slots]);
    await recordOperators(database, config.operators);
    for (const next of [main, ...slots])
      await warnOfStrandedRounds({ ...next, database, log: this.#shared.log });
    await beforeSwitch();

    this.#mainConfig = main.config;
    this.#configured = operators;
    for (const slot of slots) {
      const running = this.#running.get(slot.id);
      if (running) Object.assign(running.slot, slot);
      else this.#running.set(slot.id, { slot, context: this.#createOperatorContext(slot.id, slot) });
    }
    for (const context of this.contexts()) metrics.expectRounds(context);
  }

  #createOperatorContext(id: string, slot: Slot): ServerContext {
    const wallet = httpWallet(() => ({
      url: slot.operator.walletUrl,
      secrets: slot.operator.secrets,
      timeoutMs: slot.config.limits.walletTimeoutMs,
    }));
    return this.#createContext(walletNameOf(id), wallet, () => slot.config, id);
  }

  #createContext(
    walletName: string,
    wallet: Wallet,
    config: () => ServerConfig,
    operator?: string,
  ): ServerContext {
    const { metrics, log: serverLog, ...shared } = this.#shared;
    const log = operator === undefined ? serverLog : serverLog.child({ operator });
    return {
      ...shared,
      // Its own batches, so that its statements never queue behind another wallet's.
      ...createStore(shared.database),
      get config() {
        return config();
      },
      operator,
      wallet: withTimeoutAndChecks(wallet, config().limits.walletTimeoutMs, () =>
        metrics.timeWalletCall(operator),
      ),
      walletName,
      log,
      onRoundEnded(account, round) {
        metrics.countRound(operator, account, round);
        if (round.endedBy === 'timeout') log.info({ round: round.id }, 'played out an abandoned round');
        if (round.endedBy === 'void')
          log.error({ round: round.id, reason: round.voidReason }, 'voided a round');
      },
    };
  }
}
