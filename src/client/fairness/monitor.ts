import type { Rules } from '../../engine/rules.ts';
import type { RoundView } from '../../engine/view.ts';
import { positionOf, type Move } from '../../fairness/sent.ts';
import type { Command } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { FinishedRound, History } from '../../protocol/history.ts';
import type { ReplyRound, ServerReply, ServerSession, SessionRequest } from '../../protocol/replies.ts';
import type { Adapter, ShownTerms } from '../adapters/adapter.ts';
import { CheckQueue, loadChecker, type CheckListeners } from './check-queue.ts';
import type { CheckedHistory, CheckedRound } from './checker.ts';
import {
  CommitmentLog,
  entryFor,
  failureIn,
  isUnshown,
  seenIn,
  withDeal,
  type LogEntry,
} from './commitment-log.ts';

const LONGEST_SEED = 128;
/** For a page with no memory: a round that ended this recently may have done so during a reload. */
const RECENT_MS = 120_000;

/** An adapter whose rounds can be verified. */
interface ProvableAdapter {
  open(request?: SessionRequest): Promise<ServerSession | ErrorReply>;
  send(command: Command, terms?: ShownTerms): Promise<ServerReply | ErrorReply>;
  history(cursor?: string): Promise<History | ErrorReply>;
}

interface MonitorOptions extends CheckListeners {
  /** The player's own words for the seed. */
  readonly seedWords: () => string;
}

/** The round in play. */
interface WatchedRound {
  readonly id: string | undefined;
  /** The commitment for the round after it. It names the round where a server gives no ids. */
  readonly next: string;
  readonly rules: Rules;
  /** Every view of it that this page was sent. */
  readonly views: readonly { readonly revision: number; readonly view: RoundView }[];
}

/** A round that may have ended with no reply to this page. */
interface MissedEnd {
  readonly watched?: WatchedRound | undefined;
  readonly noMemory?: boolean;
  /** Null once the history has shown that there was none. */
  view?: ReplyRound | null | undefined;
  rules?: Rules;
}

/**
 * Stands between the game and a server's adapter. It adds the client seed to each deal, logs what was seen and
 * sent, and has each finished round checked. It never holds a reply up for that.
 */
export class FairnessMonitor implements Adapter {
  readonly #adapter: ProvableAdapter;
  readonly #options: MonitorOptions;
  readonly #log = new CommitmentLog();
  readonly #checks: CheckQueue;
  #session: Pick<ServerSession, 'revision' | 'commitment' | 'table'> | undefined;
  #lastDeal: { readonly commandId: string; readonly entry: LogEntry } | undefined;
  #watched: WatchedRound | undefined;
  #missed: MissedEnd | undefined;
  #unshown: LogEntry | undefined;

  constructor(adapter: ProvableAdapter, options: MonitorOptions) {
    this.#adapter = adapter;
    this.#options = options;
    this.#checks = new CheckQueue(this.#log, (cursor) => adapter.history(cursor), options);
  }

  /** A round that was played out, voided or finished elsewhere is checked, and given as the session's round. */
  async open(request?: SessionRequest): Promise<ServerSession | ErrorReply> {
    const before = this.#session;
    const session = await this.#adapter.open(request);
    const [last, watched] = [this.#session, this.#watched];
    // The game drops an answer that was overtaken. It shows any other, even if that turns the revision back.
    if ('error' in session || (last && last !== before && session.revision < last.revision)) return session;
    const { round, revision, commitment, table } = session;
    this.#session = session;
    const same = round && watched && isSameRound(watched, round.id, commitment);
    const joined = { id: round?.id, next: commitment, rules: table.rules, views: [] };
    this.#watched = round ? withView(same ? watched : joined, revision, round) : undefined;
    if (!last) this.#resumeChecks(commitment);

    if (round) this.#missed = undefined;
    else if (revision !== last?.revision) {
      const noMemory = !last && this.#log.startsWithNoMemory();
      const [newest] = this.#log.read();
      this.#missed = watched || noMemory || (newest && isUnshown(newest)) ? { watched, noMemory } : undefined;
    }
    // It is given until it has been shown, since the game drops an answer that a press overtook.
    const missed = this.#missed;
    if (missed && missed.view === undefined) missed.view = await this.#findMissedEnd(missed, commitment);

    if (watched && !same) this.#checkByRecord(this.#entryOf(watched), viewsOf(watched));
    else if (!round && commitment !== last?.commitment) {
      // The account's last round, or a deal that got no reply and may have been carried out.
      const wasLast = (entry: LogEntry): boolean =>
        entry.next === commitment || (last !== undefined && entry.commitment === last.commitment);
      for (const entry of this.#log.read().filter(wasLast)) this.#checkByRecord(entry, []);
    }
    return {
      ...session,
      round: round ?? missed?.view ?? null,
      ...(missed?.view && { roundRules: missed.rules }),
    };
  }

  async send(command: Command, terms?: ShownTerms): Promise<ServerReply | ErrorReply> {
    // Read before the request, since a session that overtakes the reply may tell of a later round.
    const [session, inPlay] = [this.#session, this.#watched];
    if (!session) throw new Error('A command needs an open session');
    const { rules } = terms ?? session.table;
    const deal = command.type === 'deal' ? this.#logDeal(command, session.commitment, rules) : undefined;
    const reply = await this.#adapter.send(
      { ...command, ...(deal && { clientSeed: deal.clientSeed }) },
      terms,
    );
    if ('error' in reply) return reply;

    const { round, revision, commitment } = reply;
    this.#session = { table: (this.#session ?? session).table, revision, commitment };
    this.#missed = undefined;
    const watched = (deal ? undefined : inPlay) ?? { id: round.id, next: commitment, rules, views: [] };
    const before = deal ? { ...deal, id: round.id, next: commitment } : this.#entryOf(watched);
    const entry = withReply(before, command, watched, round);
    const over = round.phase === 'settled' || round.phase === 'void';
    this.#watched = over ? undefined : withView(watched, revision, round);
    if (over) this.#checks.add(this.#logEnd(entry, round, round), viewsOf(watched));
    else this.#log.write(entry);
    return reply;
  }

  shown(): void {
    if (this.#unshown) this.#log.amend(this.#unshown, { unshown: false });
    this.#unshown = undefined;
    if (this.#missed?.view) this.#missed = undefined;
  }

  async history(cursor?: string): Promise<CheckedHistory | ErrorReply> {
    const page = await this.#adapter.history(cursor);
    if ('error' in page) return page;
    const checker = await loadChecker().catch(() => undefined);
    if (checker) this.#checks.checkWith(checker, page.rounds);
    const entries = this.#log.read();
    const check = checker?.checkRecord ?? withoutCheck;
    return { ...page, rounds: page.rounds.map((record) => check(record, entryFor(record, entries))) };
  }

  /** The seed is made only after the commitment, and logged before it is sent in case the page closes. */
  #logDeal({ id, bets, sideBets }: Command & { type: 'deal' }, commitment: string, rules: Rules): LogEntry {
    // The same command must have the same body.
    if (this.#lastDeal?.commandId !== id) {
      const clientSeed = newSeed(this.#options.seedWords());
      const sent = { rules, bets, ...(sideBets && { sideBets }), moves: [] };
      this.#lastDeal = { commandId: id, entry: { commitment, clientSeed, sent } };
      this.#log.write(this.#lastDeal.entry);
    }
    return this.#lastDeal.entry;
  }

  /** A new one, for a round that another device dealt or whose deal got no reply. */
  #entryOf({ id, next, rules }: WatchedRound): LogEntry {
    const entries = this.#log.read();
    const found =
      entries.find((entry) => entry.next === next) ?? entries.find((entry) => id && entry.id === id);
    return { id, next, sent: { rules, moves: [] }, ...found };
  }

  /** The history may later tell another story than the table did, so the table's is kept. */
  #logEnd(played: LogEntry, view: ReplyRound, unchecked: LogEntry['unchecked']): LogEntry {
    const { proof, staked, returned } = view;
    // Only the proof can tell that a deal which got no reply was this device's.
    const dealt =
      played.clientSeed === undefined
        ? this.#log.read().find(({ clientSeed }) => proof && clientSeed === proof.clientSeed)
        : undefined;
    const id = view.id ?? proof?.commitment;
    const entry = { staked, returned, ...withDeal(played, dealt), id, unshown: true, unchecked };
    this.#log.write(entry);
    this.#unshown = entry;
    return entry;
  }

  /** For a round that is over, if nothing is yet known of its end and the history can name it. */
  #checkByRecord(entry: LogEntry, earlier: readonly RoundView[]): void {
    const { id, clientSeed, returned, unchecked } = entry;
    if ((id ?? clientSeed) === undefined || returned !== undefined || unchecked !== undefined) return;
    this.#log.amend(entry, { unchecked: true });
    this.#checks.add(entry, earlier);
  }

  /** Takes up the checks that an earlier page left. Only the last round's is known to be this account's. */
  #resumeChecks(commitment: string): void {
    const left = this.#log.read().filter(({ unchecked }) => unchecked);
    const own = left.find(({ next }) => next === commitment);
    if (own) this.#checks.add(own);
    else if (left.length > 0) this.#checks.run();
  }

  /** The newest round of the history, unless it was seen to end before. Undefined if that cannot be told yet. */
  async #findMissedEnd(missed: MissedEnd, next: string): Promise<ReplyRound | null | undefined> {
    const { watched, noMemory } = missed;
    const page = await this.#adapter.history().catch(() => undefined);
    if (!page || 'error' in page) return undefined;
    const [record] = page.rounds;
    if (!record) return null;
    const found = entryFor(record, this.#log.read());
    if (!watched && !(found ? isUnshown(found) : noMemory && mayBeUnseen(record))) return null;

    const { id, phase, staked, returned, proof } = record;
    // Only the checker can replay a record that comes with no view.
    const replayed =
      record.view ?? (await loadChecker().catch(() => undefined))?.checkRecord(record, undefined).view;
    if (!replayed && phase === 'settled') return undefined;
    const view = replayed ?? { phase, dealer: [], hands: [], active: null, actions: [], staked, returned };
    const isWatched = watched && isSameRound(watched, id, next);
    const entry = isWatched
      ? this.#entryOf(watched)
      : { next, sent: { rules: record.rules, moves: [] }, ...found };
    const ended = this.#logEnd(entry, { ...view, id, proof }, entry.unchecked ?? true);
    this.#checks.add(ended, isWatched ? viewsOf(watched) : [], [record]);
    missed.rules = record.rules;
    return view;
  }
}

function isSameRound(watched: WatchedRound, id: string | undefined, next: string): boolean {
  return id === undefined ? next === watched.next : id === watched.id;
}

function withView(round: WatchedRound, revision: number, view: RoundView): WatchedRound {
  return { ...round, views: [...round.views, { revision, view }] };
}

function viewsOf({ views }: WatchedRound): RoundView[] {
  return views.map(({ view }) => view);
}

/** Adds a command that the server has carried out. A repeat of it adds nothing, and nor does a void. */
function withReply(entry: LogEntry, command: Command, { views }: WatchedRound, view: RoundView): LogEntry {
  const { sent } = entry;
  if (!sent || view.phase === 'void') return entry;
  const to = positionOf(view);
  if (command.type === 'deal') return { ...entry, sent: { ...sent, dealt: to } };
  const shown = views.find(({ revision }) => revision === command.revision);
  if (!shown) return entry;
  const move: Move = { from: positionOf(shown.view), action: command.action, to };
  const isRepeat = JSON.stringify(sent.moves.at(-1)) === JSON.stringify(move);
  return isRepeat ? entry : { ...entry, sent: { ...sent, moves: [...sent.moves, move] } };
}

function mayBeUnseen({ endedBy = 'player', finishedAt = '' }: FinishedRound): boolean {
  return endedBy !== 'player' || Math.abs(Date.now() - Date.parse(finishedAt)) < RECENT_MS;
}

function withoutCheck(record: FinishedRound, entry: LogEntry | undefined): CheckedRound {
  const logged = { seen: seenIn(entry), sent: entry?.sent, failure: failureIn(entry) };
  return { record, ...logged, unchecked: true, view: record.view, events: [], choices: [] };
}

/** 128 fresh random bits, and then the player's own words. */
function newSeed(words: string): string {
  const random = hex(crypto.getRandomValues(new Uint8Array(16)), '');
  return `${random} ${printable(words)}`.slice(0, LONGEST_SEED).trim();
}

/** A seed is ASCII: accents are dropped, and other letters become their percent codes, so that they still count. */
function printable(words: string): string {
  return words
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]+/g, (others) => hex(new TextEncoder().encode(others), '%'));
}

function hex(bytes: Uint8Array, prefix: string): string {
  return Array.from(bytes, (byte) => prefix + byte.toString(16).padStart(2, '0')).join('');
}
