import type { Rules } from '../../engine/rules.ts';
import type { RoundView } from '../../engine/view.ts';
import type { Command } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import type { FinishedRound, History } from '../../protocol/history.ts';
import type { Proof } from '../../protocol/record.ts';
import type { ReplyRound, ServerReply, ServerSession, SessionRequest } from '../../protocol/replies.ts';
import type { Adapter } from '../adapters/adapter.ts';
import type { CheckedHistory, Moves, ObservedRound } from './checker.ts';
import { CommitmentLog, isUnshown, type LogEntry } from './commitment-log.ts';

const LONGEST_SEED = 128;

/** An adapter whose rounds can be verified. */
interface ProvableAdapter {
  open(request?: SessionRequest): Promise<ServerSession | ErrorReply>;
  send(command: Command): Promise<ServerReply | ErrorReply>;
  history(cursor?: string): Promise<History | ErrorReply>;
}

interface MonitorOptions {
  /** The player's own words for the seed. */
  readonly seedWords: () => string;
  /** Told why a round that has just ended failed its check. */
  readonly onAlarm: (failure: string) => void;
}

/** The round in play. */
interface WatchedRound {
  readonly id: string | undefined;
  readonly rules: Rules;
  /** Present if this device dealt it. */
  readonly entry: LogEntry | undefined;
  /** Every view of it that this page was sent. */
  readonly views: readonly RoundView[];
  /** Present while this page has sent every command of it. `revision` is that of the last reply. */
  readonly sent?: Moves & { readonly revision: number };
}

/**
 * Stands between the game and a server's adapter. It adds the client seed to each deal, logs the server's
 * commitment before the bet, and has each finished round checked. It never holds a reply up for that.
 */
export class FairnessMonitor implements Adapter {
  readonly #adapter: ProvableAdapter;
  readonly #options: MonitorOptions;
  readonly #log = new CommitmentLog();
  #session: Pick<ServerSession, 'revision' | 'commitment' | 'table'> | undefined;
  #lastDeal: { readonly commandId: string; readonly entry: LogEntry } | undefined;
  #watched: WatchedRound | undefined;
  #unshown: LogEntry | undefined;

  constructor(adapter: ProvableAdapter, options: MonitorOptions) {
    this.#adapter = adapter;
    this.#options = options;
  }

  /** A round that was played out, voided or finished elsewhere is checked, and given as the session's round. */
  async open(request?: SessionRequest): Promise<ServerSession | ErrorReply> {
    const session = await this.#adapter.open(request);
    const [last, watched] = [this.#session, this.#watched];
    if ('error' in session || (last && session.revision < last.revision)) return session;
    const { round, revision, table } = session;
    this.#session = session;
    if (round) {
      const same =
        watched && (round.id === undefined ? revision === last?.revision : round.id === watched.id);
      this.#watched = withView(same ? watched : this.#joinRound(round, table.rules), round);
      return session;
    }
    this.#watched = undefined;
    const mayHaveEnded = last ? watched !== undefined : this.#log.isNewestUnshown();
    return mayHaveEnded ? { ...session, round: await this.#findUnseenEnd(watched) } : session;
  }

  async send(command: Command): Promise<ServerReply | ErrorReply> {
    // Read before the request, since a session that overtakes the reply may tell of a later round.
    const [session, inPlay] = [this.#session, this.#watched];
    if (!session) throw new Error('A command needs an open session');
    const entry = command.type === 'deal' ? this.#logDeal(command.id, session.commitment) : undefined;
    const reply = await this.#adapter.send({ ...command, ...(entry && { clientSeed: entry.clientSeed }) });
    if ('error' in reply) return reply;

    const { round, revision, commitment } = reply;
    const { table } = this.#session ?? session;
    this.#session = { table, revision, commitment };
    const dealt = entry && { ...entry, id: round.id };
    if (dealt) this.#log.write(dealt);
    const before = dealt
      ? { id: round.id, rules: table.rules, entry: dealt, views: [] }
      : (inPlay ?? this.#joinRound(round, table.rules));
    const watched = { ...before, sent: sentAfter(before, command, revision) };
    const over = round.phase === 'settled' || round.phase === 'void';
    this.#watched = over ? undefined : withView(watched, round);
    // If the checker cannot be fetched now, the history checks the round from its entry in the log.
    if (over) this.#checkEnd(watched, round).catch(warnUnchecked);
    return reply;
  }

  shown(): void {
    if (this.#unshown) this.#log.amend(this.#unshown, { unshown: false });
    this.#unshown = undefined;
  }

  async history(cursor?: string): Promise<CheckedHistory | ErrorReply> {
    const page = await this.#adapter.history(cursor);
    if ('error' in page) return page;
    const { checkRecord } = await import('./checker.ts');
    return { ...page, rounds: page.rounds.map((record) => checkRecord(record, this.#entryFor(record))) };
  }

  /** The seed is made only after the commitment, and logged before it is sent in case the page closes. */
  #logDeal(commandId: string, commitment: string): LogEntry {
    // The same command must have the same body.
    if (this.#lastDeal?.commandId !== commandId) {
      this.#lastDeal = { commandId, entry: { commitment, clientSeed: newSeed(this.#options.seedWords()) } };
      this.#log.write(this.#lastDeal.entry);
    }
    return this.#lastDeal.entry;
  }

  /** For a round that was dealt before a reload, or in another tab or on another device. */
  #joinRound({ id }: ReplyRound, rules: Rules): WatchedRound {
    return { id, rules, entry: this.#log.find({ id }), views: [] };
  }

  #entryFor({ id, proof }: FinishedRound): LogEntry | undefined {
    return this.#log.find({ id: id ?? proof.commitment }) ?? this.#log.find({ clientSeed: proof.clientSeed });
  }

  /** Checks a round whose last reply this page was sent. */
  async #checkEnd(watched: WatchedRound, view: ReplyRound): Promise<void> {
    const { proof, staked, returned } = view;
    // The history may later tell another story than the table did, so the table's is kept.
    const id = view.id ?? proof?.commitment;
    const entry = watched.entry && { ...watched.entry, id, staked, returned, unshown: true };
    if (entry) this.#log.write(entry);
    this.#unshown = entry;

    const { checkAgainstMoves, checkAgainstRecord } = await import('./checker.ts');
    const round = observed(watched, view, proof);
    const failure = watched.sent
      ? checkAgainstMoves(round, watched.sent)
      : checkAgainstRecord(round, proof && (await this.#findRecord(proof)));
    if (failure === undefined) return;
    if (entry) this.#log.amend(entry, { fault: failure });
    this.#options.onAlarm(failure);
  }

  /** By its commitment, since a server need not give its rounds ids. */
  async #findRecord({ commitment }: Proof): Promise<FinishedRound | undefined> {
    const page = await this.#adapter.history().catch(() => undefined);
    const rounds = page && 'rounds' in page ? page.rounds : [];
    const record = rounds.find(({ proof }) => proof.commitment.toLowerCase() === commitment.toLowerCase());
    if (!record) warnUnchecked('Its record was not in the history.');
    return record;
  }

  /** The newest round of the history, checked, unless it was seen to end before. */
  async #findUnseenEnd(watched: WatchedRound | undefined): Promise<ReplyRound | null> {
    // The session is good without it, so a history that fails is left for the player to open.
    const page = await this.history().catch(() => undefined);
    const newest = page && 'rounds' in page ? page.rounds[0] : undefined;
    if (!newest) return null;
    const { record } = newest;
    const { id, phase, staked, returned } = record;
    const entry = this.#entryFor(record);
    if (!watched && !(entry && isUnshown(entry))) return null;

    const view = newest.view ?? { phase, dealer: [], hands: [], active: null, actions: [], staked, returned };
    let { failure } = newest;
    if (
      watched &&
      (watched.entry ? watched.entry.clientSeed === entry?.clientSeed : id && id === watched.id)
    ) {
      const { checkAgainstRecord } = await import('./checker.ts');
      failure ??= checkAgainstRecord(observed(watched, view, record.proof), record);
    }
    if (entry) this.#log.write({ staked, returned, ...entry, unshown: false, fault: failure });
    if (failure !== undefined) this.#options.onAlarm(failure);
    return view;
  }
}

function withView(round: WatchedRound, view: RoundView): WatchedRound {
  return { ...round, views: [...round.views, view] };
}

/** Every move raises the revision, so a command that does not quote the last reply's has missed one. */
function sentAfter({ sent }: WatchedRound, command: Command, revision: number): WatchedRound['sent'] {
  if (command.type === 'deal') return { bets: command.bets, actions: [], revision };
  if (sent?.revision !== command.revision) return undefined;
  return { bets: sent.bets, actions: [...sent.actions, command.action], revision };
}

function observed(
  { rules, entry, views }: WatchedRound,
  view: RoundView,
  proof: Proof | undefined,
): ObservedRound {
  return { rules, view, earlier: views, proof, commitment: entry?.commitment, clientSeed: entry?.clientSeed };
}

function warnUnchecked(cause: unknown): void {
  console.warn('A round was not checked in full.', cause);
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
