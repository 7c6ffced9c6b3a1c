import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { mustBe, strictObject, wholeNumber, type Checked } from '../validation/check.ts';
import { MAX_FUN_BALANCE } from '../config/currency.ts';
import type { ServerContext } from './context.ts';
import { placeFor } from './launch.ts';
import { issueToken } from './play/tokens.ts';
import { DemoLedger } from './wallets/demo-ledger.ts';

const name = mustBe('a name of 1 to 64 characters, with no control characters');

const PlayerSchema = v.pipe(v.string(name), v.regex(/^[^\p{Cc}\p{Cs}]{1,64}$/u, name));
const code = mustBe('a code, such as "EUR"');
const CurrencySchema = v.pipe(v.string(code), v.regex(/^\w+$/, code));

export const DemoPlayerSchema = strictObject({
  player: v.optional(PlayerSchema),
  table: v.optional(v.string(mustBe("a table's name"))),
  currency: v.optional(CurrencySchema),
  balance: v.optional(wholeNumber(0, MAX_FUN_BALANCE, 'a whole number of minor units')),
});

export const DepositSchema = strictObject({
  player: PlayerSchema,
  currency: CurrencySchema,
  amount: wholeNumber(1, MAX_FUN_BALANCE, 'a whole number of minor units'),
});

export type DemoPlayer = v.InferOutput<typeof DemoPlayerSchema>;
export type Minted = Checked<{ readonly token: string; readonly player: string }>;

/** A token on demo money. `balance` only opens an account: naming a player again never changes their money. */
export async function mintDemoPlayer(context: ServerContext, asked: DemoPlayer): Promise<Minted> {
  const { player = randomUUID() } = asked;
  const place = placeFor(context.config, asked);
  if ('faults' in place) return place;
  const admission = { ...place.value, player };
  await new DemoLedger(context.database).open(admission, asked.balance ?? admission.funBalance);
  return { value: { token: await issueToken(context, admission), player } };
}

export async function depositDemoMoney(
  { database }: ServerContext,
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
