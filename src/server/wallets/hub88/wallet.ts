import { randomUUID, type KeyObject } from 'node:crypto';
import * as v from 'valibot';
import { sideLimitsOf } from '../../../config/currency.ts';
import { gameCodeOf } from '../../../config/hub88.ts';
import { largestReturn } from '../../../engine/bets.ts';
import { createPoster } from '../../../protocol/post.ts';
import { checkJson } from '../../../validation/check.ts';
import type { ServerConfig } from '../../config.ts';
import {
  shownAmount,
  WalletRefusal,
  type DebitResult,
  type WalletAccount,
  type RefusalReason,
  type WalletPayment,
  type WalletTransaction,
  type Wallet,
} from '../wallet.ts';
import { SIGNATURE_HEADER, signBody } from './signature.ts';

export const HUB88_WALLET = 'hub88';

/** The protocol counts hundred-thousandths of a currency. */
const DECIMALS = 5;

/** Kept with each debit, so that its payment reads the same at every retry, whatever is configured by then. */
interface WalletSession {
  readonly token: string;
  /** As the launch spelt it: the protocol has codes such as mBTC. */
  readonly currency: string;
  readonly decimals: number;
  /** The code that the token was given for. The first release had one game, and stored none. */
  readonly gameCode?: string;
}

export function walletTokenFor(session: WalletSession): string {
  return JSON.stringify(session);
}

const AnswerSchema = v.object({
  status: v.pipe(v.string(), v.regex(/^RS_[A-Z_]{1,60}$/)),
  request_uuid: v.nullish(v.string()),
  currency: v.nullish(v.string()),
  balance: v.nullish(v.pipe(v.number(), v.integer())),
});

type Answer = v.InferOutput<typeof AnswerSchema>;

/** A status that is not here, such as RS_ERROR_UNKNOWN, leaves the result unknown. */
const REASONS: Readonly<Record<string, RefusalReason>> = {
  RS_ERROR_INVALID_TOKEN: 'session-ended',
  RS_ERROR_TOKEN_EXPIRED: 'session-ended',
  RS_ERROR_USER_DISABLED: 'session-ended',
  RS_ERROR_DUPLICATE_TRANSACTION: 'conflict',
  RS_ERROR_TRANSACTION_DOES_NOT_EXIST: 'no-such-debit',
  RS_ERROR_INVALID_GAME: 'refused',
  RS_ERROR_INVALID_PARTNER: 'refused',
  RS_ERROR_INVALID_SIGNATURE: 'refused',
  RS_ERROR_LIMIT_REACHED: 'refused',
  RS_ERROR_NOT_ENOUGH_MONEY: 'refused',
  RS_ERROR_WRONG_CURRENCY: 'refused',
  RS_ERROR_WRONG_SYNTAX: 'refused',
  RS_ERROR_WRONG_TYPES: 'refused',
};

/** The wallet's side of Hub88's Supplier API, version 2. */
export class Hub88Wallet implements Wallet {
  readonly #base: string;
  readonly #post = createPoster();
  readonly #key: KeyObject;
  readonly #timeoutMs: number;

  constructor(url: string, privateKey: KeyObject, timeoutMs: number) {
    this.#base = `${new URL(url).href.replace(/(\/supplier\/generic\/v2)?\/*$/, '')}/supplier/generic/v2`;
    this.#key = privateKey;
    this.#timeoutMs = timeoutMs;
  }

  async balance(account: WalletAccount): Promise<number> {
    return balanceIn(requireOk(await this.#call('/user/balance', account, {})), account);
  }

  async debit(transaction: WalletTransaction): Promise<DebitResult> {
    const answer = await this.#call('/transaction/bet', transaction, moneyFields(transaction, false));
    if (answer.status === 'RS_ERROR_NOT_ENOUGH_MONEY') {
      const units = answer.balance ?? undefined;
      return { taken: false, balance: units && balanceFrom(units, sessionOf(transaction).decimals) };
    }
    if (answer.status === 'RS_ERROR_LIMIT_REACHED') return { taken: false, limitReached: true };
    return { taken: true, balance: balanceIn(requireOk(answer), transaction) };
  }

  async credit(payment: WalletPayment): Promise<void> {
    const fields = {
      ...moneyFields(payment, payment.closesRound),
      reference_transaction_uuid: payment.debitId,
    };
    requireOk(await this.#call('/transaction/win', payment, fields));
  }

  async rollback(payment: WalletPayment): Promise<void> {
    const fields = {
      transaction_uuid: payment.id,
      reference_transaction_uuid: payment.debitId,
      round: payment.roundId,
      round_closed: payment.closesRound,
    };
    requireOk(await this.#call('/transaction/rollback', payment, fields));
  }

  async #call(route: string, account: WalletAccount, fields: object): Promise<Answer> {
    // New at each attempt: the wallet repeats its answer to one that it knows, a failure too.
    const id = randomUUID();
    const { token, gameCode = gameCodeOf('classic') } = sessionOf(account);
    const session = { token, supplier_user: account.player, game_code: gameCode };
    const body = JSON.stringify({ request_uuid: id, ...session, ...fields });
    // The signing counts, so that no call sets out after its caller has given it up.
    const deadline = performance.now() + this.#timeoutMs;
    const headers = { [SIGNATURE_HEADER]: await signBody(Buffer.from(body), this.#key) };
    const timeoutMs = deadline - performance.now();
    const { status: httpStatus, text } = await this.#post(this.#base + route, { body, headers, timeoutMs });
    const answer = checkJson(AnswerSchema, text);
    if (httpStatus !== 200) {
      const message = `The wallet answered HTTP ${httpStatus}`;
      const reason = ('value' in answer ? REASONS[answer.value.status] : undefined) ?? 'refused';
      // A bet is rolled back and may be tried again, whatever the status.
      throw 'debitId' in account && isRefusal(httpStatus)
        ? new WalletRefusal(reason, message)
        : new Error(message);
    }
    // The faults would quote the answer, which may quote the token.
    if ('faults' in answer) throw new Error("The wallet's answer is not in the protocol's form");
    const { status, request_uuid: answered } = answer.value;
    // A wallet that could not read a call cannot name it, so only a yes has to.
    if (answered !== id && (answered || status === 'RS_OK'))
      throw new Error("The wallet's answer is not to this request");
    return answer.value;
  }
}

/** The three that are left out ask for the same call again later. */
function isRefusal(httpStatus: number): boolean {
  return httpStatus >= 400 && httpStatus < 500 && ![408, 425, 429].includes(httpStatus);
}

function sessionOf({ walletToken }: WalletAccount): WalletSession {
  return JSON.parse(walletToken) as WalletSession;
}

function moneyFields(transaction: WalletTransaction, closesRound: boolean): object {
  const { currency, decimals } = sessionOf(transaction);
  return {
    transaction_uuid: transaction.id,
    round: transaction.roundId,
    round_closed: closesRound,
    amount: toUnits(transaction.amount, decimals),
    currency,
    is_free: false,
  };
}

function requireOk(answer: Answer): Answer {
  if (answer.status === 'RS_OK') return answer;
  const reason = REASONS[answer.status];
  const message = `The wallet answered ${answer.status}`;
  throw reason ? new WalletRefusal(reason, message) : new Error(message);
}

function balanceIn({ balance, currency }: Answer, account: WalletAccount): number {
  if (typeof balance !== 'number') throw new Error("The wallet's answer has no balance");
  if (currency && currency.toUpperCase() !== account.currency)
    throw new Error(`The wallet's balance is not in ${account.currency}`);
  return balanceFrom(balance, sessionOf(account).decimals);
}

function unitsInMinor(decimals: number): number {
  return 10 ** (DECIMALS - decimals);
}

function toUnits(amount: number, decimals: number): number {
  const units = amount * unitsInMinor(decimals);
  if (decimals <= DECIMALS && Number.isSafeInteger(units)) return units;
  throw new RangeError(`The wallet's scale cannot hold ${amount} with ${decimals} decimals exactly`);
}

/** A balance is only shown, so it is rounded down to what can be staked, and a debt shows as nothing. */
function balanceFrom(units: number, decimals: number): number {
  return shownAmount(Math.max(Number(BigInt(units) / BigInt(unitsInMinor(decimals))), 0));
}

/** The configured currencies in which some bet or win could not be sent exactly. */
export function faultsInCurrencies({ tables }: ServerConfig): string[] {
  return Object.entries(tables).flatMap(([name, { currencies, rules }]) =>
    Object.entries(currencies).flatMap(([code, currency]) => {
      const { decimals, max } = currency;
      const field = `tables.${name}.currencies.${code}`;
      if (decimals > DECIMALS) {
        return `${field} has ${decimals} decimals, and the wallet's protocol holds ${DECIMALS}. Remove it, or use a smaller unit, such as mBTC for BTC.`;
      }
      const exact = Math.floor(Number.MAX_SAFE_INTEGER / unitsInMinor(decimals));
      const sideMax = sideLimitsOf(currency).max;
      if (largestReturn(rules, max, sideMax) <= exact) return [];
      const most = Math.floor(exact / largestReturn(rules, 1, 0));
      if (max > most)
        return `${field}.max is ${max}, too large to send exactly. Lower it to ${most} or less.`;
      const sideMost = Math.floor((exact - largestReturn(rules, max, 0)) / largestReturn(rules, 0, 1));
      return `${field}.sideMax is ${sideMax}, which could win too much to send exactly. Lower it to ${sideMost} or less, or lower max.`;
    }),
  );
}
