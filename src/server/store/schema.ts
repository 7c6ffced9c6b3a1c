import type { ColumnType, Generated, Kysely, Selectable } from 'kysely';
import type { RoundView } from '../../engine/view.ts';
import type { Command } from '../../protocol/commands.ts';
import type { Reply } from '../../protocol/replies.ts';

/** Written as text, since pg would send a list as a PostgreSQL array. */
type Json<Value> = ColumnType<Value, string, string>;

/** A player in one currency. Locking this row is what puts that player's commands in order. */
interface Accounts {
  id: Generated<number>;
  player: string;
  currency: string;
  revision: Generated<number>;
  /** How many debits were ever begun, by which a reader of the balance knows that none overtook it. */
  intents: Generated<number>;
  /** Shuffles the next round to be dealt. */
  secret: string;
  /** The wallet's last word, plus what it has been owed since. It is shown, and never decides a stake. */
  balance: Generated<number>;
}

interface Sessions {
  tokenHash: string;
  accountId: number;
  tableName: string;
  /** The key of the rules that opening the session last gave. */
  rulesShown: string | null;
  /** Null once expired, so that no clock can bring it back. */
  expiresAt: Date | null;
}

interface Rounds {
  id: string;
  accountId: number;
  /** The account's revision at the deal, which orders its history. */
  revision: number;
  tableName: string;
  phase: 'open' | 'settled' | 'void';
  record: Json<unknown>;
  commitment: string;
  serverSeed: string;
  clientSeed: string;
  staked: number;
  returned: Generated<number>;
  balanceBefore: number;
  balanceAfter: number | null;
  startedAt: Date;
  playOutAt: Date;
  finishedAt: Date | null;
  endedBy: 'player' | 'timeout' | 'void' | null;
  voidReason: string | null;
  finalView: ColumnType<RoundView | null, never, string | null>;
}

/** The commands that were carried out. */
interface Answers {
  accountId: number;
  commandId: string;
  command: Json<Command>;
  reply: Json<Reply>;
}

/** One attempt to take a stake. While it is an intent, it holds its account's revision. */
interface Debits {
  id: string;
  accountId: number;
  roundId: string;
  amount: number;
  state: 'intent' | 'applied' | 'refused' | 'rolled-back';
  createdAt: Date;
  heldUntil: Date;
}

/** What the wallet is to give a player: a round's return, or a debit back. */
interface Payments {
  id: string;
  accountId: number;
  roundId: string;
  debitId: string;
  kind: 'credit' | 'rollback';
  amount: number;
  attempts: Generated<number>;
  createdAt: Date;
  retryAt: Date;
  /** Set while a server is sending it. */
  heldUntil: Date | null;
  paidAt: Date | null;
}

/** An account's latest spell of play, where the jurisdiction shows its time or net position. */
interface Sittings {
  accountId: number;
  /** Rounds dealt at this revision or later belong to it. */
  firstRevision: number;
  beganAt: Date;
  checkedAt: Date;
  seenAt: Date;
}

export interface Tables {
  accounts: Accounts;
  sessions: Sessions;
  rounds: Rounds;
  answers: Answers;
  debits: Debits;
  payments: Payments;
  sittings: Sittings;
  /** The name `*` closes every table. */
  closures: { tableName: string; closedAt: Date };
  demoBalances: { player: string; currency: string; balance: number };
  demoEntries: { id: string; player: string; currency: string; change: number };
}

export type Database = Kysely<Tables>;
export type Account = Selectable<Accounts>;
export type StoredRound = Selectable<Rounds>;
export type Debit = Selectable<Debits>;
export type Payment = Selectable<Payments>;
