// What a server writes in the audit log about itself: its starts, its changes of configuration and its failed file checks.
import { createHash, type KeyObject } from 'node:crypto';
import { hostname } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { recordAudit, type Actor, type AuditEvent } from './backoffice/audit.ts';
import { DEMO_SCOPE } from './backoffice/staff.ts';
import type { LoadedConfig } from './loaded-config.ts';
import type { Database } from './store/schema.ts';
import type { Hub88Keys } from './wallets/hub88/signature.ts';
import { DEMO_WALLET } from './wallets/demo-ledger.ts';

type Settings = Record<string, unknown>;

/** One that is added or removed with all that it holds is a single change. */
type Change =
  | { readonly setting: string; readonly change: 'added' | 'removed' | 'changed' }
  | { readonly setting: string; readonly change: 'changed'; readonly from: unknown; readonly to: unknown };

/** A wallet's address may hold a password or a token. */
const CONFIDENTIAL = /^(--|operators\.[^.]+\.(walletUrl|secret)$)/;

/** The main wallet, which the command line gives. */
export interface WalletFlags {
  readonly walletName: string;
  readonly walletUrl?: string | undefined;
  readonly hub88Keys?: Hub88Keys;
}

export class ServerAudit {
  readonly #database: Database;
  readonly #flags: WalletFlags;
  #running: Settings | undefined;
  #isDemoAlone = false;

  constructor(database: Database, flags: WalletFlags) {
    this.#database = database;
    this.#flags = flags;
  }

  record(event: Pick<AuditEvent, 'action' | 'details'>, database = this.#database): Promise<void> {
    const actor: Actor = { name: 'server', via: 'server', address: hostname() };
    return recordAudit(database, actor, { ...event, operator: this.#isDemoAlone ? DEMO_SCOPE : undefined });
  }

  /** Compares with what this server runs or, at a start, with what the last server of its wallet ran. */
  async recordConfiguration(loaded: LoadedConfig): Promise<void> {
    const [wallet, next] = [this.#flags.walletName, settingsOf(loaded, this.#flags)];
    this.#isDemoAlone =
      wallet === DEMO_WALLET && loaded.operators.size === 0 && (!this.#running || this.#isDemoAlone);
    await this.#database.transaction().execute(async (transaction) => {
      const stored = await transaction
        .selectFrom('configurations')
        .select('settings')
        .where('wallet', '=', wallet)
        .executeTakeFirst();
      const settings = JSON.stringify(next);
      await transaction
        .insertInto('configurations')
        .values({ wallet, settings })
        .onConflict((conflict) => conflict.column('wallet').doUpdateSet({ settings }))
        .execute();
      const changes = changesBetween(this.#running ?? stored?.settings ?? next, next);
      if (changes.length === 0) return;
      const details = { when: this.#running ? 'reload' : 'start', changes };
      await this.record({ action: 'change-configuration', details }, transaction);
    });
    this.#running = next;
  }
}

/** As they are stored, with a hash in place of each confidential value. */
function settingsOf({ config, operators }: LoadedConfig, { walletUrl, hub88Keys }: WalletFlags): Settings {
  const hash = (text: string): string => createHash('sha256').update(text).digest('hex');
  const hashKey = (key?: KeyObject): string | undefined => key && hash(key.export({ format: 'jwk' }).n ?? '');
  const flags = {
    '--wallet-url': walletUrl && hash(walletUrl),
    '--wallet-key': hashKey(hub88Keys?.ours),
    '--wallet-public-key': hashKey(hub88Keys?.theirs),
  };
  const stored = [...operators].map(([id, { secrets, ...operator }]) => {
    const signatures = secrets.map((secret) => secret.sign('', new Date(0), ''));
    return [
      id,
      { ...operator, walletUrl: hash(operator.walletUrl), secret: hash(signatures.join()) },
    ] as const;
  });
  return JSON.parse(
    JSON.stringify({ ...flags, ...config, operators: Object.fromEntries(stored) }),
  ) as Settings;
}

function changesBetween(from: unknown, to: unknown, setting = ''): Change[] {
  if (isDeepStrictEqual(from, to)) return [];
  if (isSection(from) && isSection(to)) {
    const [before, after] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
    return [...new Set([...before.keys(), ...after.keys()])].flatMap((name) =>
      changesBetween(before.get(name), after.get(name), setting === '' ? name : `${setting}.${name}`),
    );
  }
  if (from === undefined && isSection(to)) return [{ setting, change: 'added' }];
  if (to === undefined && isSection(from)) return [{ setting, change: 'removed' }];
  if (CONFIDENTIAL.test(setting)) return [{ setting, change: 'changed' }];
  return [{ setting, change: 'changed', from: from ?? null, to: to ?? null }];
}

function isSection(value: unknown): value is Settings {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
