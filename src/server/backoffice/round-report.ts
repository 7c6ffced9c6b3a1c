// One round, for staff. Until it is over they get only what its player has seen, so they cannot tell a player more.
import { sql } from 'kysely';
import { replaySteps, type RoundRecord } from '../../engine/record.ts';
import { listShoe } from '../../engine/shoe.ts';
import { viewOf } from '../../engine/view.ts';
import { provenShoe } from '../../fairness/shuffle.ts';
import { verifyRecord } from '../../fairness/verify.ts';
import { isUuid } from '../../validation/check.ts';
import type { RoundReport } from '../console/api.ts';
import { NotFound } from '../operator-error.ts';
import { finishedRound } from '../play/history.ts';
import { hasUnknownRules, resumeRound } from '../play/rounds.ts';
import { DAMAGE_REASONS } from '../play/settlement.ts';
import type { Database, StoredRound } from '../store/schema.ts';
import type { OperatorScope } from './accounts.ts';
import { inAccounts, summarise } from './search.ts';
import { roundIdOf, walletCallsOf } from './transactions.ts';
import { sideWinOf } from './void.ts';

type Play = Pick<
  RoundReport,
  'rules' | 'view' | 'steps' | 'unreadable' | 'sideWin' | 'record' | 'verification'
>;

const NO_PLAY: Play = {
  rules: null,
  view: null,
  steps: [],
  unreadable: null,
  sideWin: 0,
  record: null,
  verification: null,
};

/** `id` is the round's own, or that of one of its bets, wins or rollbacks. */
export async function roundReport(
  database: Database,
  scope: OperatorScope | undefined,
  id: string,
): Promise<RoundReport> {
  // From one snapshot, or a round that ends meanwhile would disagree with its own transactions.
  const report =
    isUuid(id) &&
    (await database.transaction().execute(async (snapshot) => {
      // The pool takes only a plain "begin" for the start of a transaction.
      await sql`set transaction isolation level repeatable read`.execute(snapshot);
      return readReport(snapshot, scope, id);
    }));
  if (!report) throw new NotFound(`No round or transaction has the id ${id}.`);
  return report;
}

async function readReport(
  database: Database,
  operator: OperatorScope | undefined,
  anyId: string,
): Promise<RoundReport | undefined> {
  const [found] = await summarise(
    database,
    sql`
      select round_id as id, account_id, coalesce((select started_at from rounds where id = round_id), created_at) as at
      from debits
      where round_id = ${roundIdOf(anyId)} and ${inAccounts(database, { operator })}
      limit 1`,
  );
  if (!found) return undefined;
  const { summary, subPartner, serverVersion } = found;
  const { id } = summary;
  const stored = await database.selectFrom('rounds').selectAll().where('id', '=', id).executeTakeFirst();
  const byStaff = await database
    .selectFrom('auditLog')
    .select('id')
    .where('roundId', '=', id)
    .where('action', '=', 'play-out')
    .executeTakeFirst();
  return {
    ...summary,
    subPartner,
    ...(stored ? playOf(stored) : NO_PLAY),
    balanceBefore: stored?.balanceBefore ?? null,
    balanceAfter: stored?.balanceAfter ?? null,
    endedBy: byStaff ? 'staff' : (stored?.endedBy ?? null),
    voidReason: stored?.voidReason ?? null,
    playOutAt: stored?.phase === 'open' ? stored.playOutAt.toISOString() : null,
    transactions: (await walletCallsOf(database, [id])).get(id) ?? [],
    serverVersion,
  };
}

function playOf(stored: StoredRound): Play {
  const isDamaged = DAMAGE_REASONS.includes(stored.voidReason);
  if (!isDamaged && hasUnknownRules(stored)) return { ...NO_PLAY, unreadable: 'later-version' };
  return stored.phase === 'open' ? playSoFar(stored) : wholePlay(stored);
}

function playSoFar(stored: StoredRound): Play {
  const live = resumeRound(stored, provenShoe);
  if (!live) return { ...NO_PLAY, unreadable: 'damaged' };
  const view = viewOf(live.round);
  return {
    ...NO_PLAY,
    rules: live.record.rules,
    view,
    steps: stepsOf(live.record),
    sideWin: sideWinOf(view),
  };
}

/** A void round's cards and secret are no more hidden than a settled one's: its player's history has them. */
function wholePlay(stored: StoredRound): Play {
  const round = finishedRound(stored);
  const { rules, view, bets, sideBets, cards, actions, proof } = round;
  return {
    ...NO_PLAY,
    ...(view ? { rules, view, steps: stepsOf(round) } : { unreadable: 'damaged' }),
    record: { bets, sideBets, cards, actions, proof },
    verification: verifyRecord(round),
  };
}

function stepsOf(record: RoundRecord): RoundReport['steps'] {
  const { steps } = replaySteps(record, listShoe(record.cards));
  return steps.map(({ round }, index) => ({
    choice: record.actions[index - 1] ?? 'deal',
    hand: steps[index - 1]?.round.active ?? null,
    view: viewOf(round),
  }));
}
