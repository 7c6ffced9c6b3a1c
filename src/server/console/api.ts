// What the console's pages and its server send each other. It holds types alone, since the browser imports it.
import type { Card } from '../../engine/cards.ts';
import type { Action, Rules } from '../../engine/rules.ts';
import type { SideBetKind, SideBets } from '../../engine/side-bets.ts';
import type { RoundView } from '../../engine/view.ts';
import type { Proof } from '../../protocol/record.ts';

/** In UTC, such as 2026-03-01T19:15:00.000Z. */
export type Moment = string;
/** A day (2026-03-01), a time on the zone's clocks (2026-03-01T21:15), or a time with its own zone. */
export type TypedTime = string;
/** A whole number of minor units in decimal digits, since a sum may exceed 2^53. It may be negative. */
export type Sum = string;

export type Role = 'support' | 'finance' | 'admin';

/** Each route, with its query or body and its answer. */
export interface Routes {
  /** Signs in, and sets the session's cookie. */
  'POST /api/session': { body: { key: string }; answer: SignedIn };
  /** Who is signed in. */
  'GET /api/session': { answer: SignedIn };
  /** Signs out. */
  'DELETE /api/session': { answer: Done };
  /** The operators that the key may see. */
  'GET /api/operators': { answer: { operators: OperatorSummary[] } };

  /** Rounds and stakes that were never dealt, newest first. */
  'GET /api/rounds': { query: RoundsQuery; answer: RoundsPage };
  /** One round, by its own id or that of a bet, win or rollback. */
  'GET /api/rounds/:id': { answer: RoundReport };
  /** Returns an unfinished round's stakes. Where `sideWin` is above 0, it is refused without `cancelSideWin`. */
  'POST /api/rounds/:id/void': { body: VoidBody; answer: EndedRound };
  /** Declines any offer and stands on every hand of an unfinished round, and pays the result. */
  'POST /api/rounds/:id/play-out': { body: Reasoned; answer: EndedRound };

  /** Players whose names start with `name`, in either case. */
  'GET /api/players': { query: PlayersQuery; answer: PlayersPage };
  /** Ends the player's sessions. They can launch the game again. */
  'POST /api/players/end-sessions': { body: PlayerBody; answer: { ended: number } };
  /** Stops the player from starting a round, in every currency. */
  'POST /api/players/block': { body: PlayerBody; answer: Player };
  /** Lifts a block. */
  'POST /api/players/unblock': { body: PlayerBody; answer: Player };

  /** Stakes, returns and revenue of the rounds that finished in a period. */
  'GET /api/report': { query: ReportQuery; answer: Report };
  /** Those rounds, as a CSV download. */
  'GET /api/downloads/rounds.csv': { query: PeriodQuery; answer: string };
  /** Their bets, wins and rollbacks, and those of the period's undealt stakes, as a CSV download. */
  'GET /api/downloads/transactions.csv': { query: PeriodQuery; answer: string };
  /** What the wallet has not accepted, oldest first. */
  'GET /api/owed': { query: OwedQuery; answer: Owed };
  /** Sends a win or rollback again now, even after a conflict. */
  'POST /api/payments/:id/retry': { body: Reasoned; answer: Done };
  /** Records that a payment or an unanswered bet was settled by other means. It moves no money. */
  'POST /api/payments/:id/settle': { body: Reasoned; answer: Done };

  /** The configured tables and the closures that apply to them. */
  'GET /api/tables': { query: OperatorQuery; answer: TableList };
  /** Lets rounds in play finish, and starts no new one. */
  'POST /api/tables/close': { body: TableBody; answer: TableList };
  /** Lifts the closure with the same `table` and `operator`. */
  'POST /api/tables/open': { body: TableBody; answer: TableList };

  /** The audit log, newest first. */
  'GET /api/audit': { query: AuditQuery; answer: AuditPage };
}

/** The body of every answer whose status is not 200. */
export interface ApiError {
  readonly error: { readonly code: ErrorCode; readonly message: string };
}

export type ErrorCode =
  | 'invalid-input'
  | 'unauthorized'
  | 'forbidden'
  | 'csrf'
  | 'not-found'
  | 'refused'
  | 'rate-limited'
  | 'unavailable';

export type Done = Record<string, never>;

export interface Reasoned {
  readonly reason: string;
}

export interface OperatorQuery {
  /** A key that is bound to an operator needs none. */
  readonly operator?: string;
}

// Staff and the audit log

export interface SignedIn {
  readonly staff: {
    readonly name: string;
    readonly role: Role;
    readonly operator: string | null;
    readonly timeZone: string;
    /** The demo's key sees the demo wallet alone. */
    readonly demo: boolean;
  };
  /** With the cookie, every request but a GET sends it as `x-csrf-token`. */
  readonly csrfToken: string | null;
  readonly expiresAt: Moment | null;
  readonly version: string;
}

export type AuditAction =
  | 'void'
  | 'play-out'
  | 'retry-payment'
  | 'settle-payment'
  | 'close-table'
  | 'open-table'
  | 'block'
  | 'unblock'
  | 'end-sessions'
  | 'download'
  | 'after-restore'
  | 'pseudonymise'
  | 'add-staff'
  | 'remove-staff'
  | 'sign-in'
  | 'sign-out'
  | 'start'
  | 'change-configuration'
  | 'file-check-failed';

export interface AuditQuery extends OperatorQuery {
  readonly action?: AuditAction;
  readonly staff?: string;
  readonly round?: string;
  readonly from?: TypedTime;
  readonly to?: TypedTime;
  readonly cursor?: string;
  readonly limit?: number;
}

export interface AuditEntry {
  readonly id: number;
  readonly at: Moment;
  readonly staff: string;
  readonly via: 'console' | 'api' | 'command' | 'server';
  readonly address: string | null;
  readonly action: AuditAction;
  readonly reason: string | null;
  readonly operator: string | null;
  /** The name that `account` has today. */
  readonly player: string | null;
  readonly account: number | null;
  readonly round: string | null;
  readonly details: Record<string, unknown>;
}

export interface AuditPage {
  readonly entries: AuditEntry[];
  readonly next: string | null;
}

// Operators and players

export interface OperatorSummary {
  readonly id: string;
  readonly timeZone: string;
}

/** Whose account it is. `operator` is empty for a player whom no operator launched, as in the demo. */
export interface Owner {
  readonly wallet: string;
  readonly operator: string;
  readonly player: string;
}

export interface Currency {
  readonly currency: string;
  /** Of its minor unit. Null if no server has recorded them, and amounts must then be shown in minor units. */
  readonly decimals: number | null;
}

export interface PlayersQuery extends OperatorQuery {
  /** It tells a launch's operator from a configured one with the same id. */
  readonly wallet?: string | undefined;
  readonly name: string;
}

export interface Player extends Owner {
  /** The operator's. */
  readonly timeZone: string;
  readonly currencies: string[];
  readonly lastDealtAt: Moment | null;
  readonly liveSessions: number;
  readonly block: { readonly at: Moment; readonly staff: string; readonly reason: string } | null;
}

export interface PlayersPage {
  /** In order of name, so an exact match comes first. */
  readonly players: Player[];
  /** More names start so than are listed. */
  readonly more: boolean;
}

/** `operator` and `wallet` are needed only where several players have the name. */
export interface PlayerBody extends Reasoned, Partial<Owner> {
  readonly player: string;
}

// Rounds

export interface PeriodQuery extends OperatorQuery {
  /** The exact name. */
  readonly player?: string;
  readonly wallet?: string;
  readonly currency?: string;
  /** `from` is in the period and `to` is not. A day means its start. */
  readonly from?: TypedTime;
  readonly to?: TypedTime;
  /** Without it, the operator's own, or UTC. */
  readonly timeZone?: string;
}

/** The period holds the time of the first stake. */
export interface RoundsQuery extends PeriodQuery {
  /** Only unfinished rounds, or only stakes that were never dealt. */
  readonly state?: 'open' | 'not-dealt';
  /** The `next` of the page before. */
  readonly cursor?: string;
  /** From 1 to 200, and 50 by default. */
  readonly limit?: number;
}

export type RoundState = 'open' | 'settled' | 'void' | 'not-dealt';
/** A bet is `rolled-back` if its result was unknown. A void's bets stay `taken`, and each has a rollback. */
export type BetState = 'unanswered' | 'taken' | 'refused' | 'rolled-back';
export type Standing = 'retrying' | 'unheard-of' | 'refused' | 'conflict';

export interface RoundSummary extends Owner, Currency {
  readonly id: string;
  readonly state: RoundState;
  /** Why a `not-dealt` stake led to no round. */
  readonly bet: Exclude<BetState, 'taken'> | null;
  /** These two are null for an undealt stake that an early release stored. */
  readonly table: string | null;
  readonly game: string | null;
  readonly startedAt: Moment;
  readonly finishedAt: Moment | null;
  /** The operator's, in which to show its times. */
  readonly timeZone: string;
  readonly staked: number;
  /** Null while it is open, and for a stake that was refused or is unanswered. */
  readonly returned: number | null;
  /** What the wallet has still to accept of its wins and rollbacks. */
  readonly owed: number;
}

export interface RoundsPage {
  readonly rounds: RoundSummary[];
  readonly next: string | null;
}

export interface RoundReport extends RoundSummary {
  readonly subPartner: string | null;
  /** Null if it was not dealt, is damaged, or has a rule that this version does not know. */
  readonly rules: Rules | null;
  /** The table as the player last saw it. An open or void round's hole card is null. */
  readonly view: RoundView | null;
  /** What the player saw after the deal and after each choice. `hand` is the hand that the choice was for. */
  readonly steps: {
    readonly choice: Action | 'deal';
    readonly hand: number | null;
    readonly view: RoundView;
  }[];
  /** Why a round that was dealt has no `view`. */
  readonly unreadable: 'damaged' | 'later-version' | null;
  readonly balanceBefore: number | null;
  readonly balanceAfter: number | null;
  /** `timeout` and `staff` played it out by standing, so its last choices are not the player's. */
  readonly endedBy: 'player' | 'timeout' | 'staff' | 'void' | null;
  readonly voidReason: string | null;
  /** When an open round will be played out. */
  readonly playOutAt: Moment | null;
  /** What an open round's side bets have already won, which a void would cancel. */
  readonly sideWin: number;
  /** Oldest first. */
  readonly transactions: WalletCall[];
  /** These two are null until the round is over. */
  readonly record: FinishedRecord | null;
  readonly verification: { readonly ok: true } | { readonly ok: false; readonly message: string } | null;
  /** Of the server that dealt it. Null if that was a release that stored none. */
  readonly serverVersion: string | null;
}

export interface FinishedRecord {
  readonly bets: readonly number[];
  readonly sideBets?: SideBets;
  readonly cards: readonly Card[];
  readonly actions: readonly Action[];
  readonly proof: Proof;
}

export interface WalletCall {
  /** As the wallet knows it. */
  readonly id: string;
  readonly kind: 'bet' | 'win' | 'rollback';
  readonly amount: number;
  /** `settled` was closed without being paid, for `settledReason`. A `Standing` is still owed. */
  readonly state: BetState | 'paid' | 'settled' | Standing;
  readonly at: Moment;
  readonly paidAt: Moment | null;
  /** The bet that a win or rollback answers. */
  readonly bet: string | null;
  /** A bet is sent once. */
  readonly attempts: number;
  readonly lastError: string | null;
  readonly settledReason: string | null;
}

export interface VoidBody extends Reasoned {
  /** Voids it even though a side bet has won. */
  readonly cancelSideWin?: boolean;
}

export interface EndedRound {
  readonly id: string;
  readonly player: string;
  readonly currency: string;
  readonly returned: number;
  readonly reason: string;
  /** What side bets had won, where a void has cancelled that. */
  readonly cancelledSideWin?: number;
}

// Finance

export interface ReportQuery extends PeriodQuery {
  /** Any of `day`, `operator`, `table` and `game`, with commas between. */
  readonly by?: string;
}

/** Of settled rounds. The last three are fractions, and null where there is too little to tell. */
export interface ReportFigures {
  readonly rounds: number;
  readonly staked: Sum;
  readonly returned: Sum;
  readonly actualRtp: number | null;
  readonly theoreticalRtp: number | null;
  readonly standardError: number | null;
}

/** Two wallets or currencies are never added together. It has the fields by which it was divided. */
export interface ReportRow extends ReportFigures, Currency {
  readonly wallet: string;
  readonly day?: string;
  readonly operator?: string;
  readonly table?: string;
  readonly game?: string;
  readonly voids: number;
  readonly ggr: Sum;
  /** These two divide the row up, and are present only if a side bet was made. */
  readonly mainGame?: ReportFigures;
  readonly sideBets?: Partial<Record<SideBetKind, ReportFigures>>;
}

export interface Report {
  readonly timeZone: string;
  /** Divided as `by` asks. */
  readonly rows: ReportRow[];
  /** One for each wallet and currency. */
  readonly totals: ReportRow[];
  /** For the chart: one for each wallet, currency and day on which a round finished. */
  readonly days: ReportRow[];
}

export interface OwedQuery extends OperatorQuery {
  readonly player?: string;
}

export interface OwedTransaction extends Owner, Currency {
  readonly id: string;
  readonly kind: WalletCall['kind'];
  readonly standing: Standing | 'unanswered';
  readonly amount: number;
  readonly round: string;
  readonly since: Moment;
  /** A bet has none of these. */
  readonly bet?: string;
  readonly attempts?: number;
  readonly lastError?: string | null;
}

export interface Owed {
  /** The oldest 500 at most. */
  readonly transactions: OwedTransaction[];
  readonly more: boolean;
  /** Of all wins and rollbacks, listed or not, apart from the `unheard-of`. */
  readonly totals: (Currency & { readonly wallet: string; readonly count: number; readonly amount: Sum })[];
}

// Tables

/** With no `table` it is every table, and with no `operator` it is for everyone. */
export interface TableBody extends Reasoned, OperatorQuery {
  readonly table?: string;
}

export interface TableState {
  readonly table: string;
  readonly game: string;
  /** What closes it for the operator that was asked about, or for everyone. It is open if this is empty. */
  readonly closedBy: ('configuration' | 'everyone' | 'operator')[];
  readonly openRounds: number;
}

export interface TableClosure {
  /** Null for every table. */
  readonly table: string | null;
  /** Null for everyone. */
  readonly operator: string | null;
  readonly closedAt: Moment;
}

export interface TableList {
  readonly tables: TableState[];
  readonly closures: TableClosure[];
}
