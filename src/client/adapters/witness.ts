import type { Rules } from '../../engine/rules.ts';
import type { RoundView } from '../../engine/view.ts';
import type { Command } from '../../protocol/commands.ts';
import type { FinishedRound } from '../../protocol/history.ts';
import type { ReplyRound, ServerReply, ServerSession } from '../../protocol/replies.ts';
import { isUnshown, Notebook, type Note } from './notebook.ts';
import type { PastRound } from './past-round.ts';
import { newSeed } from './seed.ts';

export interface WitnessOptions {
  /** The player's own words for the seed. */
  readonly seedWords: () => string;
  /** Told why a round that has just ended failed its check. */
  readonly onAlarm: (fault: string) => void;
}

/** The round in play: every view of it that this page was sent, and its note if this device dealt it. */
interface Watched {
  readonly id: string | undefined;
  readonly rules: Rules;
  readonly note: Note | undefined;
  readonly views: readonly RoundView[];
}

/** Picks the seeds, notes what the server promised before each bet, and has each round checked against it. */
export class Witness {
  readonly #options: WitnessOptions;
  readonly #notebook = new Notebook();
  #session: Pick<ServerSession, 'revision' | 'commitment' | 'table'> | undefined;
  #lastDeal: { readonly commandId: string; readonly note: Note } | undefined;
  #watched: Watched | undefined;
  #unshown: Note | undefined;

  constructor(options: WitnessOptions) {
    this.#options = options;
  }

  get watching(): boolean {
    return this.#watched !== undefined;
  }

  /** Made only now, after the commitment, and noted before it is sent in case the page closes. */
  seedFor(commandId: string): string {
    if (!this.#session) throw new Error('A deal needs an open session');
    // The same command must have the same body.
    if (this.#lastDeal?.commandId !== commandId) {
      const note = { commitment: this.#session.commitment, clientSeed: newSeed(this.#options.seedWords()) };
      this.#lastDeal = { commandId, note };
      this.#notebook.write(note);
    }
    return this.#lastDeal.note.clientSeed;
  }

  /** True if a round may have ended unseen: one that was in play here, or the last that this device dealt. */
  sawSession({ revision, commitment, table, round }: ServerSession): boolean {
    const last = this.#session;
    if (last && revision < last.revision) return false;
    const watched = this.#watched;
    this.#session = { revision, commitment, table };
    if (!round) {
      this.#watched = undefined;
      return last ? watched !== undefined : this.#notebook.endsUnshown();
    }
    const same = watched && (round.id === undefined ? revision === last?.revision : round.id === watched.id);
    this.#watched = same
      ? { ...watched, views: [...watched.views, round] }
      : { id: round.id, rules: table.rules, note: this.#notebook.find({ id: round.id }), views: [round] };
    return false;
  }

  sawReply(command: Command, { revision, commitment, round }: ServerReply): void {
    if (!this.#session) return;
    this.#session = { ...this.#session, revision, commitment };
    const note =
      this.#lastDeal?.commandId === command.id ? { ...this.#lastDeal.note, id: round.id } : undefined;
    if (note) this.#notebook.write(note);
    const watched = (command.type === 'act' && this.#watched) || {
      id: round.id,
      rules: this.#session.table.rules,
      note,
      views: [],
    };
    const over = round.phase === 'settled' || round.phase === 'void';
    this.#watched = over ? undefined : { ...watched, views: [...watched.views, round] };
    // If the checker cannot be fetched now, the history checks the round from its note.
    if (over)
      this.#check(round, watched).catch((error: unknown) => console.warn('A round went unchecked.', error));
  }

  sawShown(): void {
    if (this.#unshown) this.#amend(this.#unshown, { unshown: false });
    this.#unshown = undefined;
  }

  async examine(records: readonly FinishedRound[]): Promise<PastRound[]> {
    const { examine } = await import('./checker.ts');
    return records.map((record) => examine(record, this.#noteOn(record)));
  }

  /** Checks the newest round of the history, which ended without this page. False if it was seen to end before. */
  sawEnded({ record, fault }: PastRound, wasInPlay: boolean): boolean {
    const note = this.#noteOn(record);
    const news = wasInPlay || (note !== undefined && isUnshown(note));
    if (note && news)
      this.#notebook.write({
        staked: record.staked,
        returned: record.returned,
        ...note,
        unshown: false,
        fault,
      });
    if (news && fault !== undefined) this.#options.onAlarm(fault);
    return news;
  }

  #amend(note: Note, change: Partial<Note>): void {
    this.#notebook.write({ ...note, ...this.#notebook.find({ clientSeed: note.clientSeed }), ...change });
  }

  #noteOn({ id, proof }: FinishedRound): Note | undefined {
    return (
      this.#notebook.find({ id: id ?? proof.commitment }) ??
      this.#notebook.find({ clientSeed: proof.clientSeed })
    );
  }

  async #check(view: ReplyRound, { rules, note, views }: Watched): Promise<void> {
    const { proof, staked, returned } = view;
    // The history may later tell another story than the table did, so the table's is kept.
    const ended = note && { ...note, id: view.id ?? proof?.commitment, staked, returned, unshown: true };
    if (ended) this.#notebook.write(ended);
    this.#unshown = ended;
    const { verifyRound } = await import('./checker.ts');
    const seen = { commitment: note?.commitment, clientSeed: note?.clientSeed };
    const result = verifyRound({ rules, view, earlier: views, proof, ...seen });
    if (result.ok) return;
    if (ended) this.#amend(ended, { fault: result.message });
    this.#options.onAlarm(result.message);
  }
}
