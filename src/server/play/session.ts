// Opening a session: it tells a page how things stand, at a launch, a reload or a reconnection.
import { showsSitting } from '../../config/jurisdiction.ts';
import { refuse } from '../../engine/errors.ts';
import { rulesKey } from '../../engine/rules.ts';
import { viewOf } from '../../engine/view.ts';
import { commitmentTo } from '../../fairness/shuffle.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { Session, SessionRequest } from '../../protocol/replies.ts';
import { chooseLimits, type ChosenLimits } from '../../protocol/session-limits.ts';
import type { ServerContext } from '../context.ts';
import { isOnItsWay, isRetrying, overdueIntent, rollBackIntent } from '../money/payments.ts';
import { payNow } from '../money/outbox.ts';
import { afterWrites, type AccountSnapshot, type Decision, type Writes } from '../store/snapshot.ts';
import { commit, reloadAccount, type Committed } from '../store/accounts.ts';
import { isSessionEnded, shownAmount } from '../wallets/wallet.ts';
import { dealGate, sessionLimitsOf, SESSION_ENDED_BY_WALLET, WALLET_UNAVAILABLE } from './decisions.ts';
import { tableOfRound } from './round-table.ts';
import { hasUnknownRules, resumeRound, unknownRulesMessage, type Shuffle } from './rounds.ts';
import { voidDamagedRound } from './settlement.ts';
import { continueSitting, describeSitting } from './sitting.ts';
import { expireSession, ownerOf, type PlayerSession } from './tokens.ts';

export async function openSession(
  context: ServerContext,
  session: PlayerSession,
  loaded: AccountSnapshot,
  request: SessionRequest,
): Promise<Committed<Session | ErrorReply>> {
  const fault = faultInCheckInterval(request, session);
  if (fault) return { result: refuse('invalid-input', fault), snapshot: loaded };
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
    // Our last figure will do for a player who has a round to finish, or has to learn of a round's end or a block.
    if (!round && owed.length === 0 && !session.blocked) return { result: WALLET_UNAVAILABLE, snapshot };
  }

  const opened = await commit(context, await reloadAccount(context, snapshot), (current) => {
    // If the account changed while the wallet was being asked, its answer is already old.
    const isNews = current.account.version === account.version && balance !== account.balance;
    const decide = (latest: AccountSnapshot): Decision<Session | ErrorReply> =>
      decideSession(latest, session, context, now());
    const limits = request.sessionLimits && decideLimits(current, session, request.sessionLimits, now());
    if (limits && 'error' in limits) return { result: limits };
    return isNews || limits
      ? afterWrites(current, { ...(isNews && { account: { balance } }), ...limits }, decide)
      : decide(current);
  });
  if ('error' in opened.result) return opened;
  const sitting = await continueSitting(context, session, opened.snapshot, request);
  // A stop at a limit shows the totals too, at whichever table it comes.
  const { jurisdiction } = session.table;
  const isLimited = jurisdiction.sessionLimits === true || opened.result.sessionLimits !== undefined;
  const switches = isLimited ? { ...jurisdiction, sittingTotals: true } : jurisdiction;
  if (!showsSitting(switches)) return opened;
  const shown = await describeSitting(context, switches, opened.snapshot, sitting);
  return { ...opened, result: { ...opened.result, sitting: shown } };
}

function faultInCheckInterval(
  { realityCheckMinutes: asked }: SessionRequest,
  { table }: PlayerSession,
): string | false {
  if (asked === undefined) return false;
  const { realityCheckChoice, realityCheckMinutes } = table.jurisdiction;
  if (!realityCheckChoice) return "This table offers no choice of the reality check's interval.";
  return (
    asked > realityCheckMinutes && `realityCheckMinutes must be at most ${realityCheckMinutes}, not ${asked}.`
  );
}

/** New limits count the rounds that are dealt from now on, and so not one that is already in play. */
function decideLimits(
  snapshot: AccountSnapshot,
  { table }: PlayerSession,
  asked: ChosenLimits,
  now: Date,
): Writes | ErrorReply {
  const inForce = sessionLimitsOf(snapshot, now).sessionLimits && snapshot.sessionLimits;
  const chosen = chooseLimits(inForce, asked, table, now.getTime());
  if ('error' in chosen) return chosen;
  return { sessionLimits: { ...chosen, firstRevision: inForce?.firstRevision ?? snapshot.account.revision } };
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
