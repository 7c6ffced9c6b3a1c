import Fastify, { type FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { ServerContext } from '../context.ts';
import { stakeStop } from '../money/payments.ts';
import { PAYMENT_COLUMNS, type OwedPayment, type RoundEnding } from '../store/snapshot.ts';
import type { Account } from '../store/schema.ts';
import { PAYMENT_STATUS, PAYMENT_STATUSES } from './owed.ts';

const BUCKET_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** What this process has done. No label holds a player, a token or anything else that a caller can choose. */
export class Metrics {
  readonly registry = new Registry();

  readonly requests = this.#timer('request_seconds', 'Time to answer a request.', ['route', 'status']);
  readonly walletCalls = this.#timer(
    'wallet_call_seconds',
    'Time that a call to the wallet took, by how it ended.',
    ['call', 'result'],
  );

  readonly #rounds = this.#counter('rounds_total', 'Rounds that ended.', ['currency', 'ended_by']);
  readonly #staked = this.#counter('staked_total', 'Stakes of settled rounds, in minor units.', ['currency']);
  readonly #returned = this.#counter('returned_total', 'Returns of settled rounds, in minor units.', [
    'currency',
  ]);

  readonly #sideStaked = this.#counter('side_bets_staked_total', "Side bets' part of the stakes.", [
    'currency',
    'kind',
  ]);
  readonly #sideReturned = this.#counter('side_bets_returned_total', "Side bets' part of the returns.", [
    'currency',
    'kind',
  ]);

  /** A series that first appears at 1 shows no increase, so an alert would miss the first void. */
  constructor(currencies: readonly string[]) {
    for (const currency of currencies)
      this.#rounds.inc({ currency: currency.toUpperCase(), ended_by: 'void' }, 0);
  }

  countRound({ currency }: Account, { phase, endedBy, staked, returned, finalView }: RoundEnding): void {
    this.#rounds.inc({ currency, ended_by: endedBy });
    if (phase !== 'settled') return;
    this.#staked.inc({ currency }, staked);
    this.#returned.inc({ currency }, returned);
    for (const bet of finalView?.sideBets ?? []) {
      this.#sideStaked.inc({ currency, kind: bet.kind }, bet.stake);
      this.#sideReturned.inc({ currency, kind: bet.kind }, bet.returned);
    }
  }

  #timer(name: string, help: string, labelNames: string[]): Histogram {
    return new Histogram({
      name: `blackjack_${name}`,
      help,
      labelNames,
      buckets: BUCKET_SECONDS,
      registers: [this.registry],
    });
  }

  #counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `blackjack_${name}`, help, labelNames, registers: [this.registry] });
  }
}

/** `GET /metrics`, for a port of its own, which the proxy in front of the players never reaches. */
export function metricsApp(context: ServerContext, { registry }: Metrics): FastifyInstance {
  collectDefaultMetrics({ register: registry });
  return Fastify({ forceCloseConnections: true }).get('/metrics', async (_request, reply) => {
    const shared = new Registry();
    const gauge: MakeGauge = (name, help, labelNames = []) =>
      new Gauge({ name: `blackjack_${name}`, help, labelNames, registers: [shared] });
    // The process's own figures are wanted most when the database is down.
    const up = await context.heartbeat
      .canCommit()
      .then((can) => can && readGauges(context, gauge).then(() => true))
      .catch(() => false);
    gauge('database_up', 'Whether the database answered this scrape, and can commit.').set(Number(up));
    return reply.type(registry.contentType).send(await Registry.merge([registry, shared]).metrics());
  });
}

type MakeGauge = (name: string, help: string, labelNames?: string[]) => Gauge;

/** These describe the database, so every server gives the same figures. */
async function readGauges({ database, walletName, now }: ServerContext, gauge: MakeGauge): Promise<void> {
  const accounts = database.selectFrom('accounts').where('wallet', '=', walletName);
  const owed = await accounts
    .innerJoin('payments', 'payments.accountId', 'accounts.id')
    .where('paidAt', 'is', null)
    .select(({ fn }) => [
      'currency',
      PAYMENT_STATUS.as('standing'),
      fn.countAll<number>().as('count'),
      sql<number>`sum(amount)::float8`.as('amount'),
      fn.min('createdAt').as('oldest'),
    ])
    .groupBy(['currency', 'standing'])
    .execute();
  const { open } = await accounts
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .where('phase', '=', 'open')
    .select(({ fn }) => fn.countAll<number>().as('open'))
    .executeTakeFirstOrThrow();
  const failed = await accounts
    .innerJoin('payments', 'payments.accountId', 'accounts.id')
    .where('paidAt', 'is', null)
    .where('amount', '>', 0)
    .where('lastError', 'is not', null)
    .select(['accountId', ...PAYMENT_COLUMNS.map((column) => `payments.${column}` as const)])
    .execute();
  const byAccount = new Map(failed.map(({ accountId }) => [accountId, [] as OwedPayment[]]));
  for (const payment of failed) byAccount.get(payment.accountId)?.push(payment);
  gauge('players_stopped', 'Players who may not stake now, because payments to them have failed.').set(
    [...byAccount.values()].filter((payments) => stakeStop(payments, now())).length,
  );

  const count = gauge('payments_owed', 'Wins and rollbacks that the wallet has not accepted.', ['standing']);
  const amount = gauge('payments_owed_amount', 'Their sum, in minor units.', ['currency', 'standing']);
  for (const standing of PAYMENT_STATUSES) count.set({ standing }, 0);
  for (const row of owed) {
    count.inc({ standing: row.standing }, row.count);
    amount.set({ currency: row.currency, standing: row.standing }, row.amount);
  }
  const ages = owed
    .filter(({ standing }) => standing !== 'unheard-of')
    .map(({ oldest }) => (now().getTime() - oldest.getTime()) / 1000);
  gauge('oldest_payment_seconds', 'The age of the oldest of them, unheard-of rollbacks apart.').set(
    Math.max(0, ...ages),
  );
  gauge('open_rounds', 'Rounds that are dealt and not finished.').set(open);
}
