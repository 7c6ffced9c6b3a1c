import * as v from 'valibot';
import { refuse } from '../../engine/errors.ts';
import { DEFAULT_RULES } from '../../engine/rules.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { FinishedRound, History } from '../../protocol/history.ts';
import { ActionSchema, BetsSchema, CardsSchema, SideBetsSchema } from '../../protocol/record.ts';
import { RulesSchema } from '../../config/rules.ts';
import { OperatorError } from '../operator-error.ts';
import type { Database, StoredRound } from '../store/schema.ts';
import { shownAmount } from '../wallets/wallet.ts';
import { hasUnknownRules, proofOf, unknownRulesMessage } from './rounds.ts';
import { DAMAGE_REASONS } from './settlement.ts';

const PAGE = 20;

/** A broken round is still listed, with as much of its record as can be read. */
const UNREADABLE = { rules: DEFAULT_RULES, bets: [0, 0, 0], cards: [], actions: [] };
const ReadablePartsSchema = v.fallback(
  v.object({
    rules: v.fallback(RulesSchema, UNREADABLE.rules),
    bets: v.fallback(BetsSchema, UNREADABLE.bets),
    sideBets: v.fallback(v.optional(SideBetsSchema), undefined),
    cards: v.fallback(CardsSchema, UNREADABLE.cards),
    actions: v.fallback(v.array(ActionSchema), UNREADABLE.actions),
  }),
  UNREADABLE,
);

/** The cursor is a revision, so a page does not shift when more rounds are played. */
export async function loadHistory(
  database: Database,
  accountId: number,
  cursor = Number.MAX_SAFE_INTEGER,
): Promise<History | ErrorReply> {
  const rows = await database
    .selectFrom('rounds')
    .selectAll()
    .where('accountId', '=', accountId)
    .where('phase', '!=', 'open')
    .where('revision', '<', cursor)
    .orderBy('revision', 'desc')
    .limit(PAGE + 1)
    .execute();
  const page = rows.slice(0, PAGE);
  const unknown = page.find(cannotBeListed);
  if (unknown) return refuse('unavailable', unknownRulesMessage(unknown));
  return { rounds: page.map(finishedRound), next: rows.length > PAGE ? String(page.at(-1)?.revision) : null };
}

/** A round that was voided as corrupt may hold anything, and is listed all the same. */
function cannotBeListed(stored: StoredRound): boolean {
  return !DAMAGE_REASONS.includes(stored.voidReason) && hasUnknownRules(stored);
}

export function finishedRound(stored: StoredRound): FinishedRound {
  if (cannotBeListed(stored)) throw new OperatorError(unknownRulesMessage(stored));
  return {
    id: stored.id,
    startedAt: stored.startedAt.toISOString(),
    finishedAt: stored.finishedAt?.toISOString(),
    ...v.parse(ReadablePartsSchema, stored.record),
    phase: stored.phase === 'void' ? 'void' : 'settled',
    staked: stored.staked,
    returned: stored.returned,
    proof: proofOf(stored),
    balanceBefore: shownAmount(stored.balanceBefore),
    balanceAfter: stored.balanceAfter === null ? undefined : shownAmount(stored.balanceAfter),
    endedBy: stored.endedBy ?? undefined,
    view: stored.finalView ?? undefined,
  };
}
