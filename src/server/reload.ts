// Replaces a running server's configuration, or keeps all of the old one.
import { isDeepStrictEqual } from 'node:util';
import { mainGameKey } from '../engine/rules.ts';
import { checkReturns, type ServerConfig } from './config.ts';
import type { ServerContext } from './context.ts';
import { loadConfig, type LoadedConfig } from './loaded-config.ts';
import { OperatorError } from './operator-error.ts';

const FIXED_LIMITS = ['bodyBytes', 'databaseConnections', 'keepAliveSeconds', 'walletTimeoutMs'] as const;
const FIXED_FIELDS = ['preview', 'trustedProxies'] as const;

interface Options extends Pick<ServerContext, 'walletName' | 'log'> {
  readonly configFolder: string | undefined;
  /** Switches to a configuration. If it throws, nothing has changed. */
  readonly apply: (loaded: LoadedConfig) => Promise<void>;
}

export class Reloader {
  readonly #options: Options;
  #running: ServerConfig;
  #last = Promise.resolve(true);

  constructor(running: ServerConfig, options: Options) {
    this.#running = running;
    this.#options = options;
  }

  /** With every wallet's tables. */
  get running(): ServerConfig {
    return this.#running;
  }

  /** One at a time, so that an earlier file never replaces a later one. */
  reload(read: () => Promise<ServerConfig>): Promise<boolean> {
    return (this.#last = this.#last.then(() => this.#switchTo(read)));
  }

  async finished(): Promise<void> {
    await this.#last;
  }

  async #switchTo(read: () => Promise<ServerConfig>): Promise<boolean> {
    const { walletName, configFolder, apply, log } = this.#options;
    const running = this.#running;
    try {
      const { config: next, needRestart } = keepFixedSettings(running, await read());
      checkReturns({ tables: tablesWithNewRules(running, next) });
      await apply(await loadConfig(next, walletName, configFolder));
      this.#running = next;
      const removed = Object.keys(running.operators).filter((id) => !Object.hasOwn(next.operators, id));
      if (removed.length > 0)
        log.warn({ operators: removed }, 'these operators are no longer served, nor are their players');
      if (needRestart.length > 0)
        log.warn({ settings: needRestart }, 'these settings keep their old values until a restart');
      log.info({ operators: Object.keys(next.operators) }, 'reloaded the configuration');
      return true;
    } catch (error) {
      const cause = error instanceof OperatorError ? { reason: error.message } : { err: error };
      log.error(cause, 'the reload failed, and the old configuration stays');
      return false;
    }
  }
}

/** The next configuration, with what only a restart can change left as it is running, and the names of those that differ. */
function keepFixedSettings(
  running: ServerConfig,
  next: ServerConfig,
): { config: ServerConfig; needRestart: string[] } {
  const limits = FIXED_LIMITS.filter((name) => running.limits[name] !== next.limits[name]);
  const fields = FIXED_FIELDS.filter((name) => !isDeepStrictEqual(running[name], next[name]));
  return {
    config: {
      ...next,
      ...Object.fromEntries(fields.map((name) => [name, running[name]])),
      limits: { ...next.limits, ...Object.fromEntries(limits.map((name) => [name, running.limits[name]])) },
    },
    needRestart: [...fields, ...limits.map((name) => `limits.${name}`)],
  };
}

/** Working out a return holds up every request, so a reload does it only where it must. */
function tablesWithNewRules(running: ServerConfig, next: ServerConfig): ServerConfig['tables'] {
  const known = new Set(Object.values(running.tables).map(({ rules }) => mainGameKey(rules)));
  return Object.fromEntries(
    Object.entries(next.tables).filter(([, { rules }]) => !known.has(mainGameKey(rules))),
  );
}
