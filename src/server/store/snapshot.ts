// What a decision reads of an account, and what it may write. All of it is pure.
import type { KeptLimits } from '../../protocol/session-limits.ts';
import type { Account, Debit, Payment, StoredAnswer, StoredRound } from './schema.ts';

export const ROUND_COLUMNS = [
  'id',
  'revision',
  'tableName',
  'record',
  'commitment',
  'serverSeed',
  'clientSeed',
  'staked',
  'playOutAt',
] as const;
export const DEBIT_COLUMNS = ['id', 'roundId', 'amount', 'walletToken', 'game'] as const;
export const PAYMENT_COLUMNS = [
  'id',
  'roundId',
  'amount',
  'closesRound',
  'promised',
  'refusal',
  'attempts',
  'createdAt',
] as const;

export type OpenRound = Pick<StoredRound, (typeof ROUND_COLUMNS)[number]>;
export type OpenDebit = Pick<Debit, (typeof DEBIT_COLUMNS)[number]>;
type Intent = OpenDebit & Pick<Debit, 'heldUntil'>;
export type OwedPayment = Pick<Payment, (typeof PAYMENT_COLUMNS)[number]>;

/** `lost` is summed from the rounds on each read, so it is right whichever server or command ended them. */
export interface AccountLimits extends KeptLimits {
  /** Rounds dealt at this revision or later count. */
  readonly firstRevision: number;
}

/** All that is unfinished in one account, at one moment. */
export interface AccountSnapshot {
  readonly account: Account;
  readonly round: OpenRound | undefined;
  /** The debits that the open round has taken, oldest first. */
  readonly debits: readonly OpenDebit[];
  /** The debit that is waiting for the wallet's answer. */
  readonly intent: Intent | undefined;
  /** Unpaid payments of more than 0: those that a round has promised, and then the newest, up to a limit. */
  readonly owed: readonly OwedPayment[];
  /** The command that this was read for, and its stored answer if it was carried out before. */
  readonly commandId: string | null;
  readonly answer: Pick<StoredAnswer, 'command' | 'reply'> | undefined;
  /** Only a player's request needs the limits. The commands also work on a database that has no table for them. */
  readonly readsLimits: boolean;
  /** They may have lapsed. */
  readonly sessionLimits: AccountLimits | undefined;
}

type NewRound = OpenRound & Pick<StoredRound, 'balanceBefore' | 'startedAt'>;
type RoundProgress = Pick<StoredRound, 'id' | 'record' | 'staked' | 'playOutAt'>;
export type RoundEnding = Pick<StoredRound, 'id' | 'staked' | 'returned' | 'finalView'> & {
  readonly voidReason?: string;
  readonly phase: 'settled' | 'void';
  readonly endedBy: NonNullable<StoredRound['endedBy']>;
  readonly balanceAfter: number;
  readonly finishedAt: Date;
};
export type NewPayment = Omit<Payment, 'accountId' | 'lastError'> & { readonly lastError?: string };

/** What one commit writes to an account: all of it, or none. */
export interface Writes {
  readonly account?: Partial<Pick<Account, 'revision' | 'secret' | 'balance' | 'dealtAt'>>;
  readonly newIntent?: Intent & Pick<Debit, 'createdAt' | 'tableName' | 'subPartner' | 'serverVersion'>;
  readonly endedIntent?: { readonly id: string; readonly state: Exclude<Debit['state'], 'intent'> };
  readonly newRound?: NewRound;
  readonly roundProgress?: RoundProgress;
  readonly roundEnding?: RoundEnding;
  readonly payments?: readonly NewPayment[];
  readonly answer?: Pick<StoredAnswer, 'command' | 'reply' | 'createdAt'>;
  readonly session?: { readonly tokenHash: string; readonly rulesShown: string };
  /** Null deletes them. */
  readonly sessionLimits?: AccountLimits | null;
}

/** What a pure function of a snapshot gives: what to write, if anything, and what to tell its caller. */
export interface Decision<Result> {
  readonly writes?: Writes | undefined;
  readonly result: Result;
}

/** The snapshot as the writes would leave it. */
export function applyWrites(snapshot: AccountSnapshot, writes: Writes): AccountSnapshot {
  const { intent, debits } = snapshot;
  const round = writes.newRound ?? snapshot.round;
  const applied = intent && writes.endedIntent?.state === 'applied' ? [intent] : [];
  return {
    ...snapshot,
    account: { ...snapshot.account, ...writes.account },
    round: round && !writes.roundEnding ? { ...round, ...writes.roundProgress } : undefined,
    debits: writes.roundEnding ? [] : [...debits, ...applied],
    intent: writes.newIntent ?? (writes.endedIntent ? undefined : intent),
    owed: [...snapshot.owed, ...(writes.payments ?? [])],
    answer: writes.answer ?? snapshot.answer,
    sessionLimits: limitsAfter(snapshot, writes, round),
  };
}

function limitsAfter(
  snapshot: AccountSnapshot,
  { sessionLimits: limits = snapshot.sessionLimits, roundEnding }: Writes,
  round: OpenRound | undefined,
): AccountLimits | undefined {
  if (!limits) return undefined;
  const counts = round && roundEnding && round.revision >= limits.firstRevision;
  return counts ? { ...limits, lost: limits.lost + roundEnding.staked - roundEnding.returned } : limits;
}

/** Makes `first`, and then decides on the account as that leaves it, for one commit. */
export function afterWrites<Result>(
  snapshot: AccountSnapshot,
  first: Writes,
  decide: (snapshot: AccountSnapshot) => Decision<Result>,
): Decision<Result> {
  const { writes: second, result } = decide(applyWrites(snapshot, first));
  const account = { ...first.account, ...second?.account };
  const payments = [...(first.payments ?? []), ...(second?.payments ?? [])];
  return { writes: { ...first, ...second, account, payments }, result };
}
