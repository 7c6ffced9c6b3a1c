// What the game and the page around it say to each other. It has no imports, to keep the embedding module small.

export const CHANNEL = { protocol: 'blackjack-table', version: 1 } as const;

export type Mode = 'fun' | 'real' | 'preview';

/** Amounts are in the currency's minor unit. */
export interface EventDetails {
  ready: { balance: number; currency: string; decimals: number; lang: string };
  /** `resumed` marks a round that began before this page, or in another. */
  roundStarted: { staked: number; balance: number; resumed: boolean };
  roundEnded: { staked: number; returned: number; balance: number };
  balanceChanged: { balance: number };
  paused: object;
  resumed: object;
  realityCheck: { playedSeconds: number; net: number };
  cashier: { url?: string };
  exit: { url?: string };
  /** A page that a sandboxed frame cannot open by itself. */
  link: { url: string };
  /** A `fatal` one has stopped the game. */
  error: { code: string; message: string; fatal: boolean };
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
