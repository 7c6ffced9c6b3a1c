import Fastify, { type FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { ServerContext } from '../context.ts';
import type { Metrics } from './metrics.ts';
import { STANDING, STANDINGS } from './owed.ts';

/** `GET /metrics`, for a port of its own, which the proxy in front of the players never reaches. */
export function metricsApp(context: ServerContext, { registry }: Metrics): FastifyInstance {
  collectDefaultMetrics({ register: registry });
  return Fastify({ forceCloseConnections: true }).get('/metrics', async (_request, reply) => {
    const shared = new Registry();
    const gauge: MakeGauge = (name, help, labelNames = []) =>
      new Gauge({ name: `blackjack_${name}`, help, labelNames, registers: [shared] });
    // The process's own figures are wanted most when the database is down.
    const up = await readGauges(context, gauge).then(
      () => 1,
      () => 0,
    );
    gauge('database_up', 'Whether the database answered this scrape.').set(up);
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
      STANDING.as('standing'),
      fn.countAll<number>().as('count'),
      sql<number>`sum(amount)::float8`.as('amount'),
      fn.min('createdAt').as('oldest'),
    ])
    .groupBy(['currency', 'standing'])
    .execute();
  const { open } = await accounts
    .innerJoin('rounds', 'rounds.accountId', 'accounts.id')
    .where('phase', '=', sql.lit('open'))
    .select(({ fn }) => fn.countAll<number>().as('open'))
    .executeTakeFirstOrThrow();

  const count = gauge('payments_owed', 'Wins and rollbacks that the wallet has not accepted.', ['standing']);
  const amount = gauge('payments_owed_amount', 'Their sum, in minor units.', ['currency', 'standing']);
  for (const standing of STANDINGS) count.set({ standing }, 0);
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
