// What the game and the page around it say to each other. It has no imports, to keep the embedding module small.

export const CHANNEL = { protocol: 'blackjack-table', version: 1 } as const;

export const NO_ORIGIN =
  "A page that is opened from disk or sandboxed has no origin, so it cannot frame real money. Serve it over http or https, and list its origin in the table's parentOrigins.";

export type Mode = 'fun' | 'real' | 'preview';

export interface RoundDetails {
  /** The id that the wallet and the history know the round by. Play money has none. */
  roundId?: string;
  /** The title, such as `european`. A table that names none is `classic`. */
  game: string;
  staked: number;
  balance: number;
}

/** Amounts are in the currency's minor unit. */
export interface EventDetails {
  ready: { balance: number; currency: string; decimals: number; lang: string };
  /** `resumed` marks a round that began before this page, or in another. */
  roundStarted: RoundDetails & { resumed: boolean };
  roundEnded: RoundDetails & { returned: number };
  balanceChanged: { balance: number };
  languageChanged: { lang: string };
  paused: object;
  resumed: object;
  realityCheck: { playedSeconds: number; net: number };
  limitsSet: { minutes: number; loss: number };
  limitNear: { limit: 'time' | 'loss' };
  limitReached: { limit: 'time' | 'loss' };
  /** The operator's staff have blocked the player. */
  blocked: object;
  cashier: { url?: string };
  exit: { url?: string };
  /** A page that a sandboxed frame cannot open by itself. */
  link: { url: string };
  /** A `fatal` one has stopped the game. `lang` is the language that was refused. */
  error: { code: string; message: string; fatal: boolean; lang?: string };
}

export type EventName = keyof EventDetails;
export type GameEventBody = { [Name in EventName]: { type: Name } & EventDetails[Name] }[EventName];
export type GameEvent<Name extends EventName = EventName> = Extract<GameEventBody, { type: Name }> & {
  mode: Mode;
};

export type ExitTarget = 'cashier' | 'exit';

export type HandledEvent = ExitTarget | 'link';

export type HostCommand =
  | { type: 'pause' | 'resume' | 'refreshBalance' }
  | { type: 'setMuted'; muted: boolean }
  | { type: 'setLanguage'; lang: string }
  /** An exit target that the host looks after gets a button even with no link. */
  | { type: 'handle'; events: HandledEvent[] };

/** Sent to the parent window, whoever that is, before there is a port or when there may be none. */
export type Signal = { type: 'loading' | 'hello' } | { type: 'failed'; code: string; message: string };
