// The package's `serve()`: it checks a caller's options, and hands them to start.ts.
import * as v from 'valibot';
import { check, mustBe, strictObject, wholeNumber, type Checked } from '../validation/check.ts';
import { ServerConfigSchema, type Addresses } from './config.ts';
import { HUB88_WALLET } from './wallets/hub88/wallet.ts';
import { LaunchSchema, NameSchema, tableForLaunch, type Launch } from './launch.ts';
import { OperatorError } from './operator-error.ts';
import { issueToken } from './play/tokens.ts';
import { startServer } from './start.ts';
import { databaseUrlFromEnvironment } from './store/database.ts';
import { DEMO_WALLET } from './wallets/demo-ledger.ts';
import type { DebitResult, WalletAccount, WalletDebit, WalletPayment } from './wallets/wallet.ts';

/** The server always gives these. They are optional for a program that calls its own wallet and was written before them. */
type AsCalled<Call> = Omit<Call, 'table' | 'game' | 'kind'> & Partial<Call>;

/** Whoever holds the players' money. A call that throws or never answers may or may not have been applied. */
export interface Wallet {
  balance(owner: AsCalled<WalletAccount>): Promise<number>;
  debit(transfer: AsCalled<WalletDebit>): Promise<DebitResult>;
  /** Closes a round with all that it returns, which may be 0. */
  credit(payment: AsCalled<WalletPayment>): Promise<void>;
  /** Gives a debit back if it was taken. If it has not arrived yet, it must never be taken. */
  rollback(payment: AsCalled<WalletPayment>): Promise<void>;
}

export interface ServeOptions extends Addresses {
  readonly wallet: Wallet;
  /** Kept with each account, so it must never change. */
  readonly walletName: string;
  /** PostgreSQL. Give this or `data`, or neither to use `DATABASE_URL`. */
  readonly databaseUrl?: string;
  /** A folder for PGlite. */
  readonly data?: string;
  /** What the configuration file would hold. */
  readonly config?: unknown;
  /** A folder of your own files to lay over the site. */
  readonly files?: string;
}

export interface GameServer {
  readonly url: string;
  readonly metricsUrl: string | undefined;
  /** Of the back office's console, if there is an `officePort`. */
  readonly officeUrl: string | undefined;
  /** A token for `?mode=real&token=`. Call it only for a player whom you have authenticated. */
  launch(launch: Launch): Promise<string>;
  /** Finishes the work in hand, and closes the database. */
  close(): Promise<void>;
}

const CALLS = ['balance', 'debit', 'credit', 'rollback'] as const;
const text = v.optional(v.pipe(v.string(mustBe('text')), v.nonEmpty('must not be empty')));
const port = v.optional(wholeNumber(0, 65535));

const OptionsSchema = strictObject({
  wallet: v.custom<Wallet>(
    (wallet) =>
      CALLS.every((call) => typeof (wallet as Partial<Wallet> | null | undefined)?.[call] === 'function'),
    `must have the methods ${CALLS.join(', ')}`,
  ),
  walletName: v.pipe(
    NameSchema,
    v.notValues([DEMO_WALLET, HUB88_WALLET], 'is that of a built-in wallet. Choose another'),
  ),
  databaseUrl: text,
  data: text,
  config: v.optional(ServerConfigSchema, {}),
  files: text,
  host: text,
  port,
  metricsHost: text,
  metricsPort: port,
  officeHost: text,
  officePort: port,
});

/** What the `serve` command runs, on a wallet of one's own. */
export async function serve(options: ServeOptions): Promise<GameServer> {
  const { wallet, data, ...rest } = orThrow(check(OptionsSchema, options));
  const { databaseUrl = data === undefined ? databaseUrlFromEnvironment() : undefined } = rest;
  if ((databaseUrl === undefined) === (data === undefined))
    throw new OperatorError('Give either databaseUrl or data, or set DATABASE_URL.');
  if (rest.officeHost !== undefined && rest.officePort === undefined)
    throw new OperatorError('officeHost needs officePort.');
  const { context, url, metricsUrl, officeUrl, close } = await startServer({
    ...rest,
    location: { url: databaseUrl, folder: data },
    createWallet: () => wallet,
  });
  return {
    url,
    metricsUrl,
    officeUrl,
    close,
    async launch(launch) {
      const asked = orThrow(check(LaunchSchema, launch));
      return issueToken(context, { ...asked, ...orThrow(tableForLaunch(context.config, asked)) });
    },
  };
}

function orThrow<Value>(checked: Checked<Value>): Value {
  if ('faults' in checked) throw new OperatorError(checked.faults.join(' '));
  return checked.value;
}
