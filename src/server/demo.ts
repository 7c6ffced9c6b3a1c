import * as v from 'valibot';
import { ServerConfigSchema, type ServerConfig } from './config.ts';
import { createHash, randomUUID } from 'node:crypto';
import { mustBe, strictObject, wholeNumber, type Checked } from '../validation/check.ts';
import { MAX_FUN_BALANCE } from '../config/currency.ts';
import { TITLE_NAMES } from '../config/titles.ts';
import type { ServerContext } from './context.ts';
import { tableForLaunch } from './launch.ts';
import { issueToken, type TokenRequest } from './play/tokens.ts';
import { DemoLedger } from './wallets/demo-ledger.ts';

const currencies = {
  EUR: {},
  GBP: {},
  RON: {},
  USD: {},
  SEK: {
    decimals: 2,
    min: 1000,
    max: 500_000,
    chips: [1000, 2000, 5000, 10_000, 50_000, 100_000],
    funBalance: 1_000_000,
  },
  JPY: { decimals: 0 },
  KWD: { decimals: 3, min: 250, max: 150_000, chips: [250, 500, 1000, 5000, 25_000], funBalance: 300_000 },
  BTC: {
    decimals: 8,
    min: 2000,
    max: 500_000,
    chips: [2000, 5000, 10_000, 50_000, 100_000],
    funBalance: 1_000_000,
  },
  USDT: { decimals: 2 },
};

/** Pages on the same machine may frame the demo, so that an operator can try their own lobby at once. */
const table = { currencies, parentOrigins: ['http://localhost:*', 'http://127.0.0.1:*'] };

const links = {
  selfTest: 'https://casino.example/self-test',
  limits: 'https://casino.example/limits',
  selfExclusion: 'https://casino.example/self-exclusion',
};

/** What `--demo` serves when no file is given: the default table, one for each jurisdiction and one for each title. */
export function demoConfig(): ServerConfig {
  // Nobody waits an hour to see a reality check.
  const realityCheckMinutes = 3;
  return v.parse(ServerConfigSchema, {
    tables: {
      main: table,
      britain: { ...table, currency: 'GBP', jurisdiction: { profile: 'GB', realityCheckMinutes } },
      sweden: { ...table, currency: 'SEK', jurisdiction: 'SE', links },
      malta: { ...table, jurisdiction: { profile: 'MT', realityCheckMinutes } },
      romania: { ...table, currency: 'RON', jurisdiction: 'RO' },
      netherlands: { ...table, jurisdiction: 'NL' },
      spain: { ...table, jurisdiction: { profile: 'ES', realityCheckMinutes, sessionBreakMinutes: 3 } },
      ontario: { ...table, currencies: { ...currencies, CAD: {} }, currency: 'CAD', jurisdiction: 'CA-ON' },
      ...Object.fromEntries(TITLE_NAMES.map((game) => [game, { ...table, game }])),
    },
  });
}

const name = mustBe('a name of 1 to 64 characters, with no control characters');

const NameSchema = v.pipe(v.string(name), v.regex(/^[^\p{Cc}\p{Cs}]{1,64}$/u, name));
const code = mustBe('a code, such as "EUR"');
const CurrencySchema = v.pipe(v.string(code), v.regex(/^\w+$/, code));

export const DemoPlayerSchema = strictObject({
  player: v.optional(NameSchema),
  table: v.optional(v.string(mustBe("a table's name"))),
  currency: v.optional(CurrencySchema),
  balance: v.optional(wholeNumber(0, MAX_FUN_BALANCE, 'a whole number of minor units')),
});

export const DepositSchema = strictObject({
  player: NameSchema,
  currency: CurrencySchema,
  amount: wholeNumber(1, MAX_FUN_BALANCE, 'a whole number of minor units'),
  id: v.optional(NameSchema),
});

export type DemoPlayer = v.InferOutput<typeof DemoPlayerSchema>;
export type DemoToken = Checked<{ readonly token: string; readonly player: string }>;

/** `balance` only opens an account: naming a player again never changes their money. */
async function openAccount(context: ServerContext, asked: DemoPlayer): Promise<Checked<TokenRequest>> {
  const { player = randomUUID() } = asked;
  const table = tableForLaunch(context.config, asked);
  if ('faults' in table) return table;
  const launch = { ...table.value, player };
  await new DemoLedger(context.database).open(launch, asked.balance ?? launch.funBalance);
  return { value: launch };
}

/** A token on demo money. */
export async function createDemoPlayer(context: ServerContext, asked: DemoPlayer): Promise<DemoToken> {
  const launch = await openAccount(context, asked);
  if ('faults' in launch) return launch;
  return { value: { token: await issueToken(context, launch.value), player: launch.value.player } };
}

/** For a lobby. It opens no session, so no clock of a jurisdiction starts. */
export async function demoBalance(
  context: ServerContext,
  asked: DemoPlayer,
): Promise<Checked<{ readonly balance: number; readonly player: string }>> {
  const account = await openAccount(context, asked);
  if ('faults' in account) return account;
  const balance = await new DemoLedger(context.database).balance(account.value);
  return { value: { balance, player: account.value.player } };
}

/** A deposit that is sent again with its `id` is made once. */
export async function depositDemoMoney(
  { database }: ServerContext,
  { player, currency, amount, id = randomUUID() }: v.InferOutput<typeof DepositSchema>,
): Promise<Checked<{ readonly balance: number }>> {
  const owner = { player, currency: currency.toUpperCase() };
  // The ledger's ids are shared by all players and all stakes, so a caller's own is not used as it is.
  const entry = createHash('sha256')
    .update(JSON.stringify([owner, id]))
    .digest('hex')
    .slice(0, 32);
  const balance = await new DemoLedger(database).deposit(entry, owner, amount, MAX_FUN_BALANCE);
  if (balance !== undefined) return { value: { balance } };
  return {
    faults: [
      `This player has no account in ${currency}, or it would then hold over ${MAX_FUN_BALANCE}, or the id was used for another amount.`,
    ],
  };
}
