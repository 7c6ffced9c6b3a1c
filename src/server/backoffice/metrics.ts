import Fastify, { type FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { ServerContext } from '../context.ts';
import type { Integrity } from '../integrity.ts';
import { stakeStop } from '../money/payments.ts';
import { PAYMENT_COLUMNS, type OwedPayment, type RoundEnding } from '../store/snapshot.ts';
import type { Account } from '../store/schema.ts';
import { PAYMENT_STATUS, PAYMENT_STATUSES } from './owed.ts';

const BUCKET_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

type CountedEnding = Pick<RoundEnding, 'phase' | 'endedBy' | 'staked' | 'returned' | 'finalView'>;

/** What this process has done. No label holds a player, a token or anything else that a caller can choose. */
export class Metrics {
  readonly registry = new Registry();

  readonly #requests = this.#timer('request_seconds', 'Time to answer a request.', ['route', 'status']);
  readonly #walletCalls = this.#timer(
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
  expectRounds({ operator, config }: ServerContext): void {
    for (const code of Object.values(config.tables).flatMap(({ currencies }) => Object.keys(currencies)))
      this.#rounds.inc({ ...labelOf(operator), currency: code.toUpperCase(), ended_by: 'void' }, 0);
  }

  countRequest(operator: string | undefined, route: string, status: number, seconds: number): void {
    this.#requests.observe({ ...labelOf(operator), route, status }, seconds);
  }

  timeWalletCall(operator: string | undefined): (labels: { call: string; result: string }) => unknown {
    return this.#walletCalls.startTimer(labelOf(operator));
  }

  countRound(
    operator: string | undefined,
    { currency }: Pick<Account, 'currency'>,
    ending: CountedEnding,
  ): void {
    const labels = { ...labelOf(operator), currency };
    this.#rounds.inc({ ...labels, ended_by: ending.endedBy });
    if (ending.phase !== 'settled') return;
    this.#staked.inc(labels, ending.staked);
    this.#returned.inc(labels, ending.returned);
    for (const bet of ending.finalView?.sideBets ?? []) {
      this.#sideStaked.inc({ ...labels, kind: bet.kind }, bet.stake);
      this.#sideReturned.inc({ ...labels, kind: bet.kind }, bet.returned);
    }
  }

  #timer(name: string, help: string, labelNames: string[]): Histogram {
    return new Histogram({
      name: `blackjack_${name}`,
      help,
      labelNames: ['operator', ...labelNames],
      buckets: BUCKET_SECONDS,
      registers: [this.registry],
    });
  }

  #counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({
      name: `blackjack_${name}`,
      help,
      labelNames: ['operator', ...labelNames],
      registers: [this.registry],
    });
  }
}

/** The main wallet's series have no such label, and so stay as they were before there were operators. */
function labelOf(operator: string | undefined): { operator?: string } {
  return operator === undefined ? {} : { operator };
}

/** `GET /metrics` and `GET /checksums`, for a port of its own, which the proxy in front of the players never reaches. */
export function metricsApp(
  main: ServerContext,
  contexts: () => ServerContext[],
  metrics: Metrics,
  integrity: Integrity,
): FastifyInstance {
  const { registry } = metrics;
  collectDefaultMetrics({ register: registry });
  const app = Fastify({ forceCloseConnections: true }).get('/checksums', () => integrity.check());
  return app.get('/metrics', async (_request, reply) => {
    const shared = new Registry();
    const gauge: MakeGauge = (name, help, labelNames = []) =>
      new Gauge({
        name: `blackjack_${name}`,
        help,
        labelNames: ['operator', ...labelNames],
        registers: [shared],
      });
    // The process's own figures are wanted most when the database is down.
    const up = await main.heartbeat
      .canCommit()
      .then(async (can) => {
        if (!can) return false;
        await countStaffEndings(main, contexts(), metrics);
        await readGauges(main, contexts(), gauge);
        return true;
      })
      .catch(() => false);
    gauge('database_up', 'Whether the database answered this scrape, and can commit.').set(Number(up));
    gauge(
      'files_intact',
      'Whether the files that decide outcomes match their checksums. At 0 no round is dealt.',
    ).set(Number(integrity.intact));
    gauge('files_checked_timestamp_seconds', 'When those files were last checked.').set(integrity.checkedAt);
    gauge('build_info', 'The version that this server stores with each round.', ['version']).set(
      { version: integrity.version },
      1,
    );
    return reply.type(registry.contentType).send(await Registry.merge([registry, shared]).metrics());
  });
}

/**
 * Staff may end a round from a command, whose process has no metrics. So the first server to be scraped claims each
 * from the audit log, and the sum over the servers has it once.
 */
async function countStaffEndings(
  { database }: ServerContext,
  contexts: ServerContext[],
  metrics: Metrics,
): Promise<void> {
  const operators = new Map(contexts.map(({ walletName, operator }) => [walletName, operator]));
  const { rows } = await sql<CountedEnding & Pick<Account, 'wallet' | 'currency'>>`
    with claimed as (
      insert into counted_entries
      select id from audit_log
      where action in ('void', 'play-out') and wallet = any(${[...operators.keys()]})
        and not exists (select from counted_entries where entry_id = id)
      order by id on conflict do nothing returning entry_id
    )
    select accounts.wallet, currency, phase, ended_by, staked, returned, final_view
    from claimed join audit_log on audit_log.id = entry_id
      join rounds on rounds.id = round_id join accounts on accounts.id = rounds.account_id`.execute(database);
  for (const round of rows) metrics.countRound(operators.get(round.wallet), round, round);
}

type MakeGauge = (name: string, help: string, labelNames?: string[]) => Gauge;

/** These describe the database, so every server gives the same figures. */
async function readGauges(
  { database, now }: ServerContext,
  contexts: ServerContext[],
  gauge: MakeGauge,
): Promise<void> {
  const accounts = database
    .selectFrom('accounts')
    .select('wallet')
    .where(
      'wallet',
      'in',
      contexts.map(({ walletName }) => walletName),
    );
  const unpaid = accounts
    .innerJoin('payments', 'payments.accountId', 'accounts.id')
    .where('paidAt', 'is', null);
  const owed = await unpaid
    .select(({ fn }) => [
      'currency',
      PAYMENT_STATUS.as('standing'),
      fn.countAll<number>().as('count'),
      sql<number>`sum(amount)::float8`.as('amount'),
      fn.min('createdAt').as('oldest'),
    ])
    .groupBy(['wallet', 'currency', 'standing'])
    .execute();
  const open = await accounts
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .where('phase', '=', 'open')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .groupBy('wallet')
    .execute();
  const failed = await unpaid
    .where('amount', '>', 0)
    .where('lastError', 'is not', null)
    .select(['accountId', ...PAYMENT_COLUMNS.map((column) => `payments.${column}` as const)])
    .execute();

  const stopped = gauge(
    'players_stopped',
    'Players who may not stake now, because payments to them have failed.',
  );
  const count = gauge('payments_owed', 'Wins and rollbacks that the wallet has not accepted.', ['standing']);
  const amount = gauge('payments_owed_amount', 'Their sum, in minor units.', ['currency', 'standing']);
  const oldest = gauge(
    'oldest_payment_seconds',
    'The age of the oldest of them, unheard-of rollbacks apart.',
  );
  const rounds = gauge('open_rounds', 'Rounds that are dealt and not finished.');
  for (const { operator, walletName } of contexts) {
    const label = labelOf(operator);
    const isOwn = ({ wallet }: { wallet: string }): boolean => wallet === walletName;
    stopped.set(label, countStopped(failed.filter(isOwn), now()));
    for (const standing of PAYMENT_STATUSES) count.set({ ...label, standing }, 0);
    for (const row of owed.filter(isOwn)) {
      count.inc({ ...label, standing: row.standing }, row.count);
      amount.set({ ...label, currency: row.currency, standing: row.standing }, row.amount);
    }
    const ages = owed
      .filter((row) => isOwn(row) && row.standing !== 'unheard-of')
      .map((row) => (now().getTime() - row.oldest.getTime()) / 1000);
    oldest.set(label, Math.max(0, ...ages));
    rounds.set(label, open.find(isOwn)?.count ?? 0);
  }
}

function countStopped(failed: readonly (OwedPayment & { accountId: number })[], now: Date): number {
  const byAccount = new Map(failed.map(({ accountId }) => [accountId, [] as OwedPayment[]]));
  for (const payment of failed) byAccount.get(payment.accountId)?.push(payment);
  return [...byAccount.values()].filter((payments) => stakeStop(payments, now)).length;
}
