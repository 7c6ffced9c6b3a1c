import { createHmac, hkdfSync, timingSafeEqual, type KeyObject } from 'node:crypto';
import * as v from 'valibot';
import { lenientObject, mustBe, type Checked } from '../../../validation/check.ts';
import { fromNow, type ServerContext } from '../../context.ts';
import { NameSchema } from '../../launch.ts';
import { OperatorSchema } from './launch.ts';

const LIFE_MS = 3_600_000;

const uuid = mustBe('a UUID that this game sent to the wallet');
const id = v.nullish(v.pipe(v.string(uuid), v.uuid(uuid)));

export const GameRoundSchema = lenientObject({
  operator_id: v.nullish(OperatorSchema),
  user: v.nullish(NameSchema),
  round: id,
  transaction_uuid: id,
});

/** The round that a call names. All that it gives must agree. */
export async function findRound(
  { database, walletName }: ServerContext,
  {
    operator_id: operator,
    user,
    round,
    transaction_uuid: transaction,
  }: v.InferOutput<typeof GameRoundSchema>,
): Promise<Checked<string | undefined>> {
  if (!round && !transaction) return { faults: ['Give round or transaction_uuid.'] };
  let debits = database
    .selectFrom('debits')
    .innerJoin('accounts', 'accounts.id', 'debits.accountId')
    .select('roundId')
    .where('wallet', '=', walletName);
  if (operator) debits = debits.where('operator', '=', operator);
  if (user) debits = debits.where('player', '=', user);
  if (round) debits = debits.where('roundId', '=', round);
  if (transaction) {
    const payment = await database
      .selectFrom('payments')
      .select('debitId')
      .where('id', '=', transaction)
      .executeTakeFirst();
    debits = debits.where('debits.id', '=', payment?.debitId ?? transaction);
  }
  return { value: (await debits.executeTakeFirst())?.roundId };
}

/** Passes to a round's page. Every server has the private key, so any can check a pass and none stores one. */
export class RoundPasses {
  readonly #key: Buffer;
  readonly #now: ServerContext['now'];

  constructor(privateKey: KeyObject, now: ServerContext['now']) {
    const secret = privateKey.export({ type: 'pkcs8', format: 'der' });
    this.#key = Buffer.from(hkdfSync('sha256', secret, '', 'round passes', 32));
    this.#now = now;
  }

  issue(roundId: string): string {
    return this.#sealed(roundId, String(fromNow({ now: this.#now }, LIFE_MS).getTime()));
  }

  /** The round's id, unless the pass is forged or out of date. */
  read(pass: unknown): string | undefined {
    if (typeof pass !== 'string') return undefined;
    const [roundId = '', until = ''] = pass.split('.');
    const [given, right] = [Buffer.from(pass), Buffer.from(this.#sealed(roundId, until))];
    const genuine = given.length === right.length && timingSafeEqual(given, right);
    return genuine && Number(until) > this.#now().getTime() ? roundId : undefined;
  }

  #sealed(roundId: string, until: string): string {
    const text = `${roundId}.${until}`;
    return `${text}.${createHmac('sha256', this.#key).update(text).digest('base64url')}`;
  }
}
