import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { mustBe, onlyFields, wholeNumber, type Checked } from '../protocol/check.ts';
import { MAX_FUN_BALANCE } from '../protocol/config.ts';
import { tableIn } from '../protocol/table.ts';
import { tableNamed } from './config.ts';
import type { House } from './house.ts';
import { issueToken } from './play/tokens.ts';
import { DemoLedger } from './wallet/demo-ledger.ts';

const name = mustBe('a name of 1 to 64 characters, with no control characters');

const PlayerSchema = v.pipe(v.string(name), v.regex(/^[^\p{Cc}\p{Cs}]{1,64}$/u, name));
const code = mustBe('a code, such as "EUR"');
const CurrencySchema = v.pipe(v.string(code), v.regex(/^\w+$/, code));

export const DemoPlayerSchema = onlyFields({
  player: v.optional(PlayerSchema),
  table: v.optional(v.string(mustBe("a table's name"))),
  currency: v.optional(CurrencySchema),
  balance: v.optional(wholeNumber(0, MAX_FUN_BALANCE, 'a whole number of minor units')),
});

export const DepositSchema = onlyFields({
  player: PlayerSchema,
  currency: CurrencySchema,
  amount: wholeNumber(1, MAX_FUN_BALANCE, 'a whole number of minor units'),
});

export type DemoPlayer = v.InferOutput<typeof DemoPlayerSchema>;
export type Minted = Checked<{ readonly token: string; readonly player: string }>;

/** A token on demo money. `balance` only opens an account: naming a player again never changes their money. */
export async function mintDemoPlayer(house: House, asked: DemoPlayer): Promise<Minted> {
  const { player = randomUUID(), table: tableName = house.config.defaultTable } = asked;
  const config = tableNamed(house.config, tableName);
  if (!config) {
    const offered = Object.keys(house.config.tables).join(', ');
    return { faults: [`table must be one of ${offered}, not ${JSON.stringify(tableName)}.`] };
  }
  const seating = tableIn(config, 'real', asked.currency);
  if ('faults' in seating) return seating;
  const owner = { player, currency: seating.table.currency.code.toUpperCase() };
  await new DemoLedger(house.database).open(owner, asked.balance ?? seating.funBalance);
  return { value: { token: await issueToken(house, owner, tableName), player } };
}

export async function depositDemoMoney(
  { database }: House,
  { player, currency, amount }: v.InferOutput<typeof DepositSchema>,
): Promise<Checked<{ readonly balance: number }>> {
  const owner = { player, currency: currency.toUpperCase() };
  const balance = await new DemoLedger(database).deposit(owner, amount, MAX_FUN_BALANCE);
  return balance === undefined
    ? {
        faults: [`This player has no account in ${currency}, or it would then hold over ${MAX_FUN_BALANCE}.`],
      }
    : { value: { balance } };
}
