// The calls that the server makes to an operator's HTTP wallet, and the wallet's answers.
import * as v from 'valibot';
import { TitleSchema } from '../config/table.ts';
import { amount, checkJson } from '../validation/check.ts';

export const REFUSED_STATUS = 422;

export const REFUSAL_CODES = [
  'insufficient-funds',
  'player-limit',
  'session-ended',
  'no-such-debit',
  'conflict',
  'refused',
] as const;

export type RefusalCode = (typeof REFUSAL_CODES)[number];

const ACCOUNT = {
  operator: v.string(),
  player: v.string(),
  currency: v.string(),
  walletToken: v.optional(v.string()),
  table: v.string(),
  game: TitleSchema,
};
const uuid = v.pipe(v.string(), v.uuid());
const TRANSACTION = { ...ACCOUNT, id: uuid, roundId: uuid, amount };
const PAYMENT = { ...TRANSACTION, debitId: uuid, closesRound: v.boolean() };

export const WalletCallSchema = v.variant('type', [
  v.object({ type: v.literal('balance'), ...ACCOUNT }),
  v.object({
    type: v.literal('debit'),
    ...TRANSACTION,
    kind: v.picklist(['bet', 'double', 'split', 'insurance']),
  }),
  v.object({ type: v.literal('credit'), ...PAYMENT }),
  v.object({ type: v.literal('rollback'), ...PAYMENT }),
]);

export type WalletCall = v.InferOutput<typeof WalletCallSchema>;

export const WalletBalanceSchema = v.object({ balance: v.pipe(v.number(), v.integer()) });
export const WalletRefusalSchema = v.object({ error: v.object({ code: v.picklist(REFUSAL_CODES) }) });

/** `unknown` says what was wrong with an answer after which money may or may not have moved. */
export type WalletAnswer =
  { readonly balance: number } | { readonly refusal: RefusalCode } | { readonly unknown: string };

/** It never quotes the answer, which may quote the player's token. */
export function readWalletAnswer(status: number, text: string): WalletAnswer {
  if (status === 200) {
    const answer = checkJson(WalletBalanceSchema, text);
    return 'value' in answer ? answer.value : { unknown: 'HTTP 200 without a whole number in "balance"' };
  }
  if (status === REFUSED_STATUS) {
    const answer = checkJson(WalletRefusalSchema, text);
    return 'value' in answer
      ? { refusal: answer.value.error.code }
      : { unknown: `HTTP ${status} without a known code in "error"` };
  }
  return { unknown: `HTTP ${status}` };
}
