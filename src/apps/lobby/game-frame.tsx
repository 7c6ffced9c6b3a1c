import type { RefObject, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import {
  mount,
  type EmbeddedGame,
  type EventName,
  type GameEvent,
  type MountOptions,
} from '../../embed/index.ts';
import { asFailure, Failure, GAME_URL, signIn } from './api.ts';

export type GameChoices = Readonly<Record<'mode' | 'lang' | 'table' | 'currency' | 'theme', string>>;

interface GameOptions {
  readonly choices: GameChoices;
  readonly player: string;
  readonly open: boolean;
  /** The game shows a cashier button only if `cashier` is among these. */
  readonly events: readonly EventName[];
  readonly onEvent: (event: GameEvent) => void;
  /** The language that the game shows, which the player can change there. */
  readonly onLanguage: (lang: string) => void;
}

interface MountedGame {
  /** For the element that the game is to fill. */
  readonly screen: RefObject<HTMLDivElement | null>;
  readonly game: EmbeddedGame | undefined;
  /** Why there is no game. */
  readonly failure: Failure | undefined;
  /** Starts again, with a new token. */
  readonly retry: () => void;
}

/** A real-money token brings its own table and currency. */
export function mountOptions(
  { mode, lang, table, currency, theme }: GameChoices,
  token?: string,
): MountOptions {
  return mode === 'real'
    ? { url: GAME_URL, mode, token, lang, ...(theme && { theme }) }
    : { url: GAME_URL, mode: 'fun', lang, currency, ...(table && { table }), ...(theme && { theme }) };
}

/** The game's own Try again only reloads it, which renews no token and cannot help a frame that never arrived. */
function failureOf({ code, message }: GameEvent<'error'>): Failure | undefined {
  if (code === 'expired' || code === 'unauthorized') return new Failure('lobby.expired');
  return code === 'load' ? new Failure('refusal.unavailable', message) : undefined;
}

/** Keeps a game mounted for the choices. A change of language needs no new one. */
export function useGame(options: GameOptions): MountedGame {
  const screen = useRef<HTMLDivElement>(null);
  const [game, setGame] = useState<EmbeddedGame>();
  const [failure, setFailure] = useState<Failure>();
  const latest = useRef(options);
  latest.current = options;
  const { mode, table, currency, theme } = options.choices;
  const chosen = JSON.stringify([options.open, mode, table, currency, theme]);
  useEffect(() => setFailure(undefined), [chosen]);

  useEffect(() => {
    if (!options.open || failure) return undefined;
    let wanted = true;
    let mounted: EmbeddedGame | undefined;
    async function open(): Promise<void> {
      const token = mode === 'real' ? await signIn({ player: options.player, table, currency }) : undefined;
      if (!wanted || !screen.current) return;
      mounted = mount(screen.current, mountOptions(latest.current.choices, token));
      for (const name of options.events) mounted.on(name, (event) => latest.current.onEvent(event));
      for (const name of ['ready', 'languageChanged'] as const)
        mounted.on(name, ({ lang }) => latest.current.onLanguage(lang));
      mounted.on('error', (error) => setFailure((known) => known ?? failureOf(error)));
      setGame(mounted);
    }
    open().catch((error: unknown) => wanted && setFailure(asFailure(error)));
    return () => {
      wanted = false;
      mounted?.destroy();
      setGame(undefined);
    };
  }, [chosen, failure]);

  return { screen, game, failure, retry: () => setFailure(undefined) };
}

interface AwayProps {
  readonly message: string;
  /** For a developer. */
  readonly details?: string;
  readonly role?: 'alert' | 'status';
  readonly action: string;
  readonly onAction: () => void;
}

/** Stands where the game or the lobby would be. */
export function Away({ message, details, role = 'alert', action, onAction }: AwayProps): VNode {
  return (
    <div class="away">
      <p role={role}>{message}</p>
      {details && (
        <p class="details" lang="en" dir="ltr">
          {details}
        </p>
      )}
      <button type="button" class="gold" onClick={onAction}>
        {action}
      </button>
    </div>
  );
}
