// Makes a database that was restored to an earlier moment safe to play on. Running it again does no harm.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { provenShoe } from '../../fairness/shuffle.ts';
import { newSecret } from '../context.ts';
import { rollBackIntent } from '../money/payments.ts';
import { withShownWallet } from '../operator-config.ts';
import { OperatorError } from '../operator-error.ts';
import { decideTimeouts } from '../play/settlement.ts';
import { commit, createStore, loadAccount } from '../store/accounts.ts';
import { databaseTime } from '../store/heartbeat.ts';
import { migrate } from '../store/migrations.ts';
import type { Database } from '../store/schema.ts';
import { afterWrites, type AccountSnapshot, type Decision } from '../store/snapshot.ts';
import { recordAudit, type Actor } from './audit.ts';

const PAGE_SIZE = 1000;
/** Long enough for a running server to sweep, and for PostgreSQL to count that. */
const LISTEN_MS = 5000;
const MAY_HAVE_BEEN_PLAYED = 'Held after a restore: the bet may have been played since the backup.';

/** What was unfinished in the backup, and may have ended in another way since. */
interface Unfinished {
  readonly restoredAt: Date;
  readonly kind: 'round' | 'bet';
  readonly id: string;
  readonly wallet: string;
  readonly operator: string;
  readonly player: string;
  readonly currency: string;
  readonly staked: number;
  readonly returned?: number;
}

export interface Recovery {
  /** Of this run and any earlier one. */
  readonly unfinished: readonly Unfinished[];
  readonly accounts: number;
  /** The wallet may have later ones, of which the database knows nothing. */
  readonly lastDebitAt: Date | null;
}

export async function recoverAfterRestore(database: Database, actor: Actor): Promise<Recovery> {
  if (await isInUse(database))
    throw new OperatorError('A server is running on this database. Stop every server, and run this again.');
  await migrate(database);
  const now = await databaseTime(database);
  await database.insertInto('restores').values({ restoredAt: now }).execute();
  await recordAudit(database, actor, { action: 'after-restore' });

  // An open page holds a revision and a commitment that are no longer true.
  await database
    .updateTable('sessions')
    .set({ expiresAt: null })
    .where('expiresAt', 'is not', null)
    .execute();
  const accounts = await replaceSecrets(database);

  // Their cards may be known, and their wins paid, so no more may be staked on them.
  const open = await database
    .updateTable('rounds')
    .set({ playOutAt: now })
    .where('phase', '=', 'open')
    .returning('accountId')
    .execute();
  const waiting = await database
    .selectFrom('debits')
    .select('accountId')
    .where('state', '=', 'intent')
    .execute();
  const store = createStore(database);
  for (const id of new Set([...open, ...waiting].map(({ accountId }) => accountId))) {
    await commit(store, await loadAccount(store, id), (snapshot) => decideRecovery(snapshot, now));
  }

  const { lastDebitAt } = await database
    .selectFrom('debits')
    .select(({ fn }) => fn.max<Date | null>('createdAt').as('lastDebitAt'))
    .executeTakeFirstOrThrow();
  return { accounts, lastDebitAt, unfinished: await unfinishedInBackups(database) };
}

/** By PostgreSQL's own counts of reads, since a server of any release reads these tables every second. */
async function isInUse(database: Database): Promise<boolean> {
  const count = sql<{ reads: string }>`
    select sum(seq_scan + coalesce(idx_scan, 0))::text as reads from pg_stat_user_tables
    where relname in ('debits', 'payments', 'heartbeat')`;
  const before = await count.execute(database);
  await sleep(LISTEN_MS);
  return (await count.execute(database)).rows[0]?.reads !== before.rows[0]?.reads;
}

async function unfinishedInBackups(database: Database): Promise<Unfinished[]> {
  const owner = ['wallet', 'operator', 'player', 'currency'] as const;
  const rounds = await database
    .selectFrom('restores')
    .innerJoin('rounds', 'finishedAt', 'restoredAt')
    .innerJoin('accounts', 'accounts.id', 'accountId')
    .select(['restoredAt', sql.lit('round' as const).as('kind'), 'rounds.id', ...owner, 'staked', 'returned'])
    .orderBy('restoredAt')
    .execute();
  const bets = await database
    .selectFrom('restores')
    .innerJoin('payments', 'createdAt', 'restoredAt')
    .innerJoin('accounts', 'accounts.id', 'accountId')
    .select(['restoredAt', sql.lit('bet' as const).as('kind'), 'debitId as id', ...owner, 'amount as staked'])
    .where('promised', '=', false)
    .orderBy('restoredAt')
    .execute();
  return [...rounds, ...bets].map(withShownWallet);
}

/** The rollback of an unanswered bet is stored as a conflict, which no server sends until an operator says so. */
function decideRecovery(snapshot: AccountSnapshot, now: Date): Decision<unknown> {
  const writes = snapshot.intent && rollBackIntent(snapshot, snapshot.intent, now);
  const held = { refusal: 'conflict', lastError: MAY_HAVE_BEEN_PLAYED } as const;
  const payments = writes?.payments?.map((rollback) => ({ ...rollback, ...held }));
  return afterWrites(snapshot, { ...writes, payments }, (after) => decideTimeouts(after, provenShoe, now));
}

/** A round that was dealt since the backup has revealed the secret that the backup holds as the next one. */
async function replaceSecrets(database: Database): Promise<number> {
  const ids = database.selectFrom('accounts').select('id').orderBy('id').limit(PAGE_SIZE);
  let count = 0;
  for (let page = await ids.execute(); page.length > 0;) {
    const fresh = page.map(({ id }) => ({ id, secret: newSecret() }));
    await sql`
      update accounts set secret = fresh.secret, version = version + 1
      from json_to_recordset(${JSON.stringify(fresh)}) fresh (id bigint, secret text)
      where accounts.id = fresh.id`.execute(database);
    count += page.length;
    page = await ids.where('id', '>', Math.max(...page.map(({ id }) => id))).execute();
  }
  return count;
}
