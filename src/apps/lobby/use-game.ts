import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { mount, type EmbeddedGame, type EventName, type GameEvent } from '../../embed/index.ts';
import { signIn } from './casino.ts';
import { mountOptions, type Choices } from './choices.ts';

/** `link` is left to the module, which opens it. */
const HEARD: readonly EventName[] = [
  'ready',
  'roundStarted',
  'roundEnded',
  'balanceChanged',
  'paused',
  'resumed',
  'realityCheck',
  'cashier',
  'exit',
  'error',
];

interface Seat {
  readonly choices: Choices;
  readonly player: string;
  readonly seated: boolean;
  readonly onEvent: (event: GameEvent) => void;
  readonly onFailure: (error: unknown) => void;
}

/** Keeps a game mounted for the choices. A change of language or device needs no new one. */
export function useGame({ choices, player, seated, onEvent, onFailure }: Seat): {
  screen: RefObject<HTMLDivElement | null>;
  game: EmbeddedGame | undefined;
} {
  const screen = useRef<HTMLDivElement>(null);
  const [game, setGame] = useState<EmbeddedGame>();
  const { mode, table, currency, theme, lang } = choices;

  useEffect(() => {
    let wanted = seated;
    let mounted: EmbeddedGame | undefined;
    async function open(): Promise<void> {
      const token = mode === 'real' ? await signIn(player, table, currency) : undefined;
      if (!wanted || !screen.current) return;
      mounted = mount(screen.current, mountOptions(choices, token));
      for (const name of HEARD) mounted.on(name, onEvent);
      setGame(mounted);
    }
    if (seated) open().catch((error: unknown) => wanted && onFailure(error));
    return () => {
      wanted = false;
      mounted?.destroy();
      setGame(undefined);
    };
  }, [seated, mode, table, currency, theme]);

  useEffect(() => game?.setLanguage(lang), [game, lang]);
  return { screen, game };
}
