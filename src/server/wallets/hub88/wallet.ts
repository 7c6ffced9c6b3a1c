import { randomUUID, type KeyObject } from 'node:crypto';
import * as v from 'valibot';
import { checkJson } from '../../../validation/check.ts';
import {
  WalletRefusal,
  type Debited,
  type Owner,
  type RefusalReason,
  type Repayment,
  type Transfer,
  type Wallet,
} from '../wallet.ts';
import { post } from './post.ts';
import { balanceFrom, toUnits } from './scale.ts';
import { SIGNATURE_HEADER, signatureOf } from './signature.ts';

export const HUB88_WALLET = 'hub88';
export const GAME_CODE = 'blackjack';

/** Kept with each debit, so that its payment reads the same at every retry, whatever is configured by then. */
interface Pass {
  readonly token: string;
  /** As the launch spelt it: the protocol has codes such as mBTC. */
  readonly currency: string;
  readonly decimals: number;
}

export function walletTokenFor(pass: Pass): string {
  return JSON.stringify(pass);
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
  readonly #key: KeyObject;
  readonly #timeoutMs: number;

  constructor(url: string, privateKey: KeyObject, timeoutMs: number) {
    this.#base = `${url.replace(/(\/supplier\/generic\/v2)?\/*$/, '')}/supplier/generic/v2`;
    this.#key = privateKey;
    this.#timeoutMs = timeoutMs;
  }

  async balance(owner: Owner): Promise<number> {
    return balanceIn(accepted(await this.#call('/user/balance', owner, {})), owner);
  }

  async debit(transfer: Transfer): Promise<Debited> {
    const answer = await this.#call('/transaction/bet', transfer, moneyFields(transfer, false));
    if (answer.status === 'RS_ERROR_NOT_ENOUGH_MONEY') {
      const units = answer.balance ?? undefined;
      return { taken: false, balance: units && balanceFrom(units, passOf(transfer).decimals) };
    }
    if (answer.status === 'RS_ERROR_LIMIT_REACHED') return { taken: false, limitReached: true };
    return { taken: true, balance: balanceIn(accepted(answer), transfer) };
  }

  async credit(payment: Repayment): Promise<void> {
    const fields = {
      ...moneyFields(payment, payment.closesRound),
      reference_transaction_uuid: payment.debitId,
    };
    accepted(await this.#call('/transaction/win', payment, fields));
  }

  async rollback(payment: Repayment): Promise<void> {
    const fields = {
      transaction_uuid: payment.id,
      reference_transaction_uuid: payment.debitId,
      round: payment.roundId,
      round_closed: payment.closesRound,
    };
    accepted(await this.#call('/transaction/rollback', payment, fields));
  }

  async #call(route: string, owner: Owner, fields: object): Promise<Answer> {
    // New at each attempt: the wallet repeats its answer to one that it knows, a failure too.
    const id = randomUUID();
    const session = { token: passOf(owner).token, supplier_user: owner.player, game_code: GAME_CODE };
    const body = Buffer.from(JSON.stringify({ request_uuid: id, ...session, ...fields }));
    // Started before the signing, so that no call sets out after its caller has given it up.
    const signal = AbortSignal.timeout(this.#timeoutMs);
    const headers = {
      'content-type': 'application/json',
      [SIGNATURE_HEADER]: await signatureOf(body, this.#key),
    };
    const answer = checkJson(AnswerSchema, await post(new URL(this.#base + route), headers, body, signal));
    // The faults would quote the answer, which may quote the token.
    if ('faults' in answer) throw new Error("The wallet's answer is not in the protocol's form");
    const { status, request_uuid: answered } = answer.value;
    // A wallet that could not read a call cannot name it, so only a yes has to.
    if (answered !== id && (answered || status === 'RS_OK'))
      throw new Error("The wallet's answer is not to this request");
    return answer.value;
  }
}

function passOf({ walletToken }: Owner): Pass {
  return JSON.parse(walletToken) as Pass;
}

function moneyFields(transfer: Transfer, closesRound: boolean): object {
  const { currency, decimals } = passOf(transfer);
  return {
    transaction_uuid: transfer.id,
    round: transfer.roundId,
    round_closed: closesRound,
    amount: toUnits(transfer.amount, decimals),
    currency,
    is_free: false,
  };
}

function accepted(answer: Answer): Answer {
  if (answer.status === 'RS_OK') return answer;
  const reason = REASONS[answer.status];
  const message = `The wallet answered ${answer.status}`;
  throw reason ? new WalletRefusal(reason, message) : new Error(message);
}

function balanceIn({ balance, currency }: Answer, owner: Owner): number {
  if (typeof balance !== 'number') throw new Error("The wallet's answer has no balance");
  if (currency && currency.toUpperCase() !== owner.currency)
    throw new Error(`The wallet's balance is not in ${owner.currency}`);
  return balanceFrom(balance, passOf(owner).decimals);
}
