import type { ColumnType, Generated, Kysely, Selectable } from 'kysely';
import type { RoundView } from '../../engine/view.ts';
import type { Command } from '../../protocol/commands.ts';
import type { Reply } from '../../protocol/replies.ts';
import type { RefusalReason } from '../wallets/wallet.ts';

/** Written as text, since pg would send a list as a PostgreSQL array. */
type Json<Value> = ColumnType<Value, string, string>;

/** A player in one currency. Its version is what puts that player's commands in order. */
interface Accounts {
  id: Generated<number>;
  /** The name of the wallet that holds the money. A server sees only the accounts of its own. */
  wallet: string;
  operator: string;
  player: string;
  currency: string;
  revision: Generated<number>;
  /** Raised by every commit, which fails unless it finds the version that it read. */
  version: Generated<number>;
  /** Shuffles the next round to be dealt. */
  secret: string;
  /** The wallet's last word, plus what it has been owed since. It is shown, and never decides a stake. */
  balance: Generated<number>;
  /** When its newest round was dealt. */
  dealtAt: Date | null;
}

interface Sessions {
  tokenHash: string;
  accountId: number;
  tableName: string;
  /** The key of the rules that opening the session last gave, with their table's name if it was another. */
  rulesShown: string | null;
  /** Null once expired, so that no clock can bring it back. */
  expiresAt: Date | null;
  createdAt: Date;
  walletToken: string;
  lobbyUrl: string | null;
  depositUrl: string | null;
  /** The casino behind an aggregator's launch. */
  subPartner: string | null;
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
  finalView: ColumnType<RoundView | null, string | null, string | null>;
}

/** The commands that were carried out. */
interface Answers {
  accountId: number;
  commandId: string;
  command: Json<Command>;
  reply: Json<Reply>;
  createdAt: Date;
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
  walletToken: string;
  /** Of its round's deal. These three are null if an earlier release stored it. */
  tableName: string | null;
  game: string | null;
  subPartner: string | null;
  /** Of the server that took it. That of a round's first applied debit dealt the round. */
  serverVersion: string | null;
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
  closesRound: boolean;
  /** Whether it is known to be owed: a round has shown it, or the balance showed that its failed bet was taken. */
  promised: boolean;
  /** The wallet's clear no to the last attempt that got one. A conflict is not sent again by itself. */
  refusal: RefusalReason | null;
  lastError: string | null;
  /** Why an operator marked it paid. */
  settledReason: string | null;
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

/** One personal key. */
interface Staff {
  id: Generated<number>;
  name: string;
  role: 'support' | 'finance' | 'admin';
  /** Null for one who may see every operator. The wallets tell it from another that has the same id. */
  operator: string | null;
  wallets: Json<string[]>;
  keyHash: string;
  /** Only a server that runs with `--demo` accepts it. */
  demo: boolean;
  createdAt: Generated<Date>;
}

/** The database refuses to change or delete a row. */
interface AuditLog {
  id: Generated<number>;
  at: Date;
  staff: string;
  via: 'console' | 'api' | 'command' | 'server';
  address: string | null;
  action: string;
  reason: string | null;
  wallet: string | null;
  operator: string | null;
  accountId: number | null;
  roundId: string | null;
  details: Json<Record<string, unknown>>;
}

/** The time and loss limits that a player last set. The first deal after they lapse deletes them. */
interface SessionLimits {
  accountId: number;
  minutes: number;
  loss: number;
  beganAt: Date;
  breakMs: number;
  firstRevision: number;
}

/** A closure under this name closes every table. */
export const EVERY_TABLE = '*';

export interface Tables {
  accounts: Accounts;
  sessions: Sessions;
  rounds: Rounds;
  answers: Answers;
  debits: Debits;
  payments: Payments;
  sittings: Sittings;
  sessionLimits: SessionLimits;
  /** Of the sitting that began at that time. */
  openingBalances: { accountId: number; beganAt: Date; balance: number };
  /** The interval that a player chose. It outlasts the sitting. */
  realityChecks: { accountId: number; minutes: number };
  /** A player who may start no round, in any currency. */
  blocks: {
    wallet: string;
    operator: string;
    player: string;
    blockedAt: Date;
    staff: string;
    reason: string;
  };
  closures: { tableName: string; closedAt: Date };
  operatorClosures: { wallet: string; operator: string; tableName: string; closedAt: Date };
  /** As a server last read them from its configuration, for the commands, which read none. */
  operators: { id: string; timeZone: string; tables: Json<string[]> };
  currencies: { wallet: string; code: string; decimals: number };
  /** Each run of `after-restore`. What it ended carries the same time. */
  restores: { restoredAt: Date };
  staff: Staff;
  staffSessions: { tokenHash: string; staffId: number; expiresAt: Date };
  auditLog: AuditLog;
  /** The audit log's voids and play-outs that some server has added to its metrics. */
  countedEntries: { entryId: number };
  /** What the servers of each main wallet last ran with, to tell what has changed. */
  configurations: { wallet: string; settings: Json<Record<string, unknown>> };
  /** One row. */
  heartbeat: { id: Generated<boolean>; beatAt: Date };
  demoBalances: { player: string; currency: string; balance: number };
  demoEntries: { id: string; player: string; currency: string; change: number };
}

export type Database = Kysely<Tables>;
export type Account = Selectable<Accounts>;
export type StoredSession = Selectable<Sessions>;
export type StoredAnswer = Selectable<Answers>;
export type StoredRound = Selectable<Rounds>;
export type Debit = Selectable<Debits>;
export type Payment = Selectable<Payments>;
