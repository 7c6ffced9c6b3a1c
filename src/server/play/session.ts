// Opening a session: it tells a page how things stand, at a launch, a reload or a reconnection.
import { sql } from 'kysely';
import { showsSitting } from '../../config/jurisdiction.ts';
import { refuse } from '../../engine/errors.ts';
import { rulesKey } from '../../engine/rules.ts';
import { viewOf } from '../../engine/view.ts';
import { commitmentTo } from '../../fairness/shuffle.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import type { ServerContext } from '../context.ts';
import { isOnItsWay, isRetrying, overdueIntent, rollBackIntent } from '../money/payments.ts';
import { payNow } from '../money/outbox.ts';
import { afterWrites, type AccountSnapshot, type Decision } from '../store/snapshot.ts';
import { commit, reloadAccount, type Committed } from '../store/accounts.ts';
import { isSessionEnded, shownAmount } from '../wallets/wallet.ts';
import { dealGate, SESSION_ENDED_BY_WALLET, WALLET_UNAVAILABLE } from './decisions.ts';
import { tableOfRound } from './round-table.ts';
import { hasUnknownRules, resumeRound, unknownRulesMessage, type Shuffle } from './rounds.ts';
import { voidDamagedRound } from './settlement.ts';
import { expireSession, ownerOf, type PlayerSession } from './tokens.ts';

export async function openSession(
  context: ServerContext,
  session: PlayerSession,
  loaded: AccountSnapshot,
  request: SessionRequest,
): Promise<Committed<Session | ErrorReply>> {
  const { shuffle, now } = context;
  let { snapshot } = await commit(context, loaded, (current) => decideRepair(current, shuffle, now()));
  const due = snapshot.owed.filter((payment) =>
    payment.promised ? isRetrying(payment) : isOnItsWay(payment, now()),
  );
  ({ snapshot } = await payNow(context, snapshot, due));

  // While money is moving, the wallet's figure may or may not include it, and ours is the one to show.
  const { account, round, intent, owed } = snapshot;
  let { balance } = account;
  try {
    if (!intent && !owed.some((payment) => isOnItsWay(payment, now())))
      balance = await context.wallet.balance(ownerOf(account, session));
  } catch (error) {
    context.log.warn({ err: error }, 'the wallet gave no balance');
    if (isSessionEnded(error)) {
      await expireSession(context, session);
      return { result: SESSION_ENDED_BY_WALLET, snapshot };
    }
    // Our last figure will do for a player who has a round to finish, or has to learn how one ended.
    if (!round && owed.length === 0) return { result: WALLET_UNAVAILABLE, snapshot };
  }

  const opened = await commit(context, await reloadAccount(context, snapshot), (current) => {
    // If the account changed while the wallet was being asked, its answer is already old.
    const isNews = current.account.version === account.version && balance !== account.balance;
    const decide = (latest: AccountSnapshot): Decision<Session | ErrorReply> =>
      decideSession(latest, session, context, now());
    return isNews ? afterWrites(current, { account: { balance } }, decide) : decide(current);
  });
  if ('error' in opened.result) return opened;
  const sitting = await continueSitting(context, session, opened.snapshot, request);
  return { ...opened, result: { ...opened.result, ...sitting } };
}

/** Voids a round that cannot be replayed, or rolls back an overdue intent. */
function decideRepair(snapshot: AccountSnapshot, shuffle: Shuffle, now: Date): Decision<unknown> {
  const { round } = snapshot;
  if (round && !hasUnknownRules(round) && !resumeRound(round, shuffle))
    return voidDamagedRound(snapshot, round, now);
  const overdue = overdueIntent(snapshot, now);
  return { writes: overdue && rollBackIntent(snapshot, overdue, now), result: undefined };
}

function decideSession(
  snapshot: AccountSnapshot,
  session: PlayerSession,
  { config, shuffle }: Pick<ServerContext, 'config' | 'shuffle'>,
  now: Date,
): Decision<Session | ErrorReply> {
  const { account, round, intent } = snapshot;
  if (round && hasUnknownRules(round)) return { result: refuse('unavailable', unknownRulesMessage(round)) };
  const { tokenHash, rulesShown, lobbyUrl, depositUrl } = session;
  const live = round && resumeRound(round, shuffle);
  const table = live ? tableOfRound(config, session, round.tableName, live.record) : session.table;
  const otherTable = live && round.tableName !== session.tableName;
  // Another table with the same rules has other limits, so no deal may follow on it either.
  const shown = rulesKey(table.rules) + (otherTable ? ` at ${round.tableName}` : '');
  const rulesAreNew = rulesShown !== shown;
  // Another page on this token still shows the old rules. A new revision makes it ask before it deals.
  // During a round that would only interrupt whoever plays it, since its deal has raised the revision already.
  const revision = account.revision + (rulesAreNew && rulesShown !== null && !live ? 1 : 0);
  const links = {
    ...table.links,
    ...(lobbyUrl && { lobby: lobbyUrl }),
    ...(depositUrl && { deposit: depositUrl }),
  };
  return {
    writes: rulesAreNew ? { account: { revision }, session: { tokenHash, rulesShown: shown } } : undefined,
    result: {
      table: { ...table, links },
      balance: shownAmount(account.balance),
      revision,
      commitment: commitmentTo(account.secret),
      round: live ? { ...viewOf(live.round), id: round.id } : null,
      ...(otherTable && { otherTable }),
      ...dealGate(snapshot, session, now),
      ...(intent && { stakePending: true }),
    },
  };
}

/** A sitting outlasts a reload, a new token and a change of device. Only the idle period ends it. */
export async function continueSitting(
  context: ServerContext,
  { table, periods }: PlayerSession,
  { account, round }: AccountSnapshot,
  { realityChecked }: SessionRequest,
): Promise<Pick<Session, 'sitting'>> {
  const { database } = context;
  const now = context.now();
  const since = (time: Date): number => Math.max(0, now.getTime() - time.getTime());

  const last = await database
    .selectFrom('rounds')
    .select(['startedAt', 'finishedAt', 'endedBy'])
    .where('accountId', '=', account.id)
    .orderBy('revision', 'desc')
    .limit(1)
    .executeTakeFirst();
  const earlier = await database
    .selectFrom('sittings')
    .select(['accountId', 'firstRevision', 'beganAt', 'checkedAt', 'seenAt'])
    .where('accountId', '=', account.id)
    .executeTakeFirst();
  const lastMoveAt = round && new Date(round.playOutAt.getTime() - periods.unfinishedHours * 3_600_000);
  const lastActivity = [
    earlier?.seenAt,
    last?.startedAt,
    lastMoveAt,
    last?.endedBy === 'player' && last.finishedAt,
  ];
  const continues =
    earlier && lastActivity.some((time) => time && since(time) < periods.idleMinutes * 60_000);
  // An unfinished round counts in the sitting that finishes it.
  const firstRevision = round?.revision ?? account.revision;
  const sitting = {
    ...(continues ? earlier : { accountId: account.id, firstRevision, beganAt: now, checkedAt: now }),
    ...(realityChecked && { checkedAt: now }),
    seenAt: now,
  };
  await database
    .insertInto('sittings')
    .values(sitting)
    .onConflict((conflict) =>
      // Another page may have had its reality check since the read.
      conflict
        .column('accountId')
        .doUpdateSet({ ...sitting, checkedAt: sql`greatest(sittings.checked_at, excluded.checked_at)` }),
    )
    .execute();

  // Kept at every table, or a visit to one that shows no sitting would pass for the end of a long one.
  if (!showsSitting(table.jurisdiction)) return {};
  const { net } = await database
    .selectFrom('rounds')
    .select(sql<number>`coalesce(sum(returned - staked), 0)::bigint`.as('net'))
    .where('accountId', '=', account.id)
    .where('revision', '>=', sitting.firstRevision)
    // Only those that had finished when the account was read, so that the answer agrees with itself.
    .where('revision', '<', round?.revision ?? account.revision)
    .executeTakeFirstOrThrow();
  return { sitting: { playedMs: since(sitting.beganAt), sinceCheckMs: since(sitting.checkedAt), net } };
}
