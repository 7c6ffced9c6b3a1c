import type { Rules } from '../../engine/rules.ts';
import type { Command } from '../../protocol/commands.ts';
import type { FinishedRound } from '../../protocol/history.ts';
import type { Reply, ReplyRound, Session } from '../../protocol/replies.ts';
import { Notebook, type Note } from './notebook.ts';
import type { PastRound } from './past-round.ts';

export interface WitnessOptions {
  /** The player's own words for the seed. */
  readonly seedWords: () => string;
  /** Told why a round that has just ended failed its check. */
  readonly onAlarm: (fault: string) => void;
}

const LONGEST_SEED = 128;

/** Picks the seeds, notes what the server promised before each bet, and has each round checked against it. */
export class Witness {
  readonly #options: WitnessOptions;
  readonly #notebook = new Notebook();
  #revision = -1;
  #commitment: string | undefined;
  #rules: Rules | undefined;
  #lastDeal: { readonly commandId: string; readonly clientSeed: string } | undefined;
  /** The note on the round in play, if it was dealt from this device. */
  #open: Note | undefined;

  constructor(options: WitnessOptions) {
    this.#options = options;
  }

  /** Made only now, after the commitment, and noted before it is sent in case the page closes. */
  seedFor(commandId: string): string {
    // The same command must have the same body.
    if (this.#lastDeal?.commandId === commandId) return this.#lastDeal.clientSeed;
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const random = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    const clientSeed = `${random} ${printable(this.#options.seedWords())}`.slice(0, LONGEST_SEED).trim();
    if (this.#commitment) this.#notebook.write({ commitment: this.#commitment, clientSeed });
    this.#lastDeal = { commandId, clientSeed };
    return clientSeed;
  }

  sawSession({ revision, commitment, table, round }: Session): void {
    if (revision < this.#revision) return;
    if (revision > this.#revision) this.#open = round ? this.#notebook.find({ id: round.id }) : undefined;
    this.#revision = revision;
    this.#commitment = commitment;
    this.#rules = table.rules;
  }

  sawReply(command: Command, { revision, commitment, round }: Reply): void {
    if (revision <= this.#revision) return;
    if (command.type === 'deal' && command.clientSeed) {
      const note = this.#notebook.find({ clientSeed: command.clientSeed });
      this.#open = note && { ...note, id: round.id };
      if (this.#open) this.#notebook.write(this.#open);
    }
    this.#revision = revision;
    this.#commitment = commitment;
    if (round.phase !== 'settled' && round.phase !== 'void') return;
    // If the checker cannot be fetched now, the history checks the round from its note.
    this.#check(round, this.#open).catch((error: unknown) => console.warn('A round went unchecked.', error));
    this.#open = undefined;
  }

  async examine(records: readonly FinishedRound[]): Promise<PastRound[]> {
    const { examine } = await import('./checker.ts');
    return records.map((record) => {
      const note =
        this.#notebook.find({ id: record.id }) ??
        this.#notebook.find({ clientSeed: record.proof.clientSeed });
      const past = examine(record, note && { commitment: note.commitment, clientSeed: note.clientSeed });
      return { ...past, fault: note?.fault ?? past.fault };
    });
  }

  async #check(view: ReplyRound, note: Note | undefined): Promise<void> {
    const rules = this.#rules;
    if (!rules) return;
    const { verifyRound } = await import('./checker.ts');
    const result = verifyRound({
      rules,
      view,
      proof: view.proof,
      commitment: note?.commitment,
      clientSeed: note?.clientSeed,
    });
    if (result.ok) return;
    // The history may later tell another story than the table did, so the finding is kept.
    if (note) this.#notebook.write({ ...note, fault: result.message });
    this.#options.onAlarm(result.message);
  }
}

/** A seed is ASCII: accents are dropped, and other letters become their percent codes, so that they still count. */
function printable(words: string): string {
  return words
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]+/g, (others) =>
      Array.from(new TextEncoder().encode(others), (byte) => `%${byte.toString(16)}`).join(''),
    );
}
