const FIRST_LOOK_MS = 2000;
const LAST_LOOK_MS = 300_000;
const SLOWING = 1.5;

export interface PendingOptions {
  /** Told how much of what rounds have returned is still on its way to the wallet. */
  readonly onPending?: (amount: number) => void;
  /** Told when it is time to ask the server whether that has arrived. */
  readonly onLookAgain?: () => void;
}

/** Looks ever less often, and in the end not at all, since each look keeps an idle session alive. */
export class PendingWatch {
  readonly #options: PendingOptions;
  #amount = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: PendingOptions) {
    this.#options = options;
  }

  heard(amount: number): void {
    if (amount === this.#amount) return;
    this.#amount = amount;
    clearTimeout(this.#timer);
    if (amount > 0) this.#lookIn(FIRST_LOOK_MS);
    this.#options.onPending?.(amount);
  }

  #lookIn(milliseconds: number): void {
    this.#timer = setTimeout(() => {
      if (milliseconds < LAST_LOOK_MS) this.#lookIn(milliseconds * SLOWING);
      this.#options.onLookAgain?.();
    }, milliseconds);
  }
}
