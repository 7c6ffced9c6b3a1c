import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { mount, type EmbeddedGame, type GameEvent } from '../../embed/index.ts';
import { EVENTS } from '../../embed/mount.ts';
import { useElementSize } from '../widgets.tsx';
import { signIn } from './api.ts';
import { DEVICES, mountOptions, type Choices } from './choices.ts';

interface GameOptions {
  readonly choices: Choices;
  readonly player: string;
  readonly gameOpen: boolean;
  readonly onEvent: (event: GameEvent) => void;
  readonly onFailure: (error: unknown) => void;
}

/** Keeps a game mounted for the choices. A change of language or device needs no new one. */
export function useGame(options: GameOptions): [RefObject<HTMLDivElement | null>, EmbeddedGame | undefined] {
  const { choices, player, gameOpen, onEvent, onFailure } = options;
  const screen = useRef<HTMLDivElement>(null);
  const [game, setGame] = useState<EmbeddedGame>();
  const { mode, table, currency, theme, lang } = choices;

  useEffect(() => {
    let current = gameOpen;
    let mounted: EmbeddedGame | undefined;
    async function open(): Promise<void> {
      const token = mode === 'real' ? await signIn(player, table, currency) : undefined;
      if (!current || !screen.current) return;
      mounted = mount(screen.current, mountOptions(choices, token));
      // `link` is left to the module, which opens it.
      for (const name of EVENTS) if (name !== 'link') mounted.on(name, onEvent);
      setGame(mounted);
    }
    if (gameOpen) open().catch((error: unknown) => current && onFailure(error));
    return () => {
      current = false;
      mounted?.destroy();
      setGame(undefined);
    };
  }, [gameOpen, mode, table, currency, theme]);

  useEffect(() => game?.setLanguage(lang), [game, lang]);
  return [screen, game];
}

interface DeviceFrameProps {
  readonly device: string;
  readonly screen: RefObject<HTMLDivElement | null>;
  readonly children: ComponentChildren;
}

const BEZEL = 14;

/** The game at a device's true size in CSS pixels, scaled down to the room that there is. */
export function DeviceFrame({ device, screen, children }: DeviceFrameProps): VNode {
  const [container, available] = useElementSize({ width: 0, height: 0 });
  const { size } = DEVICES[device as keyof typeof DEVICES];
  const style = size && {
    width: `${size[0]}px`,
    height: `${size[1]}px`,
    transform: `scale(${Math.min(1, available.width / (size[0] + 2 * BEZEL), available.height / (size[1] + 2 * BEZEL))})`,
  };
  return (
    <section class="stage" aria-label="Game" ref={container}>
      <div class={size ? 'screen framed' : 'screen'} style={style} ref={screen} />
      {children}
    </section>
  );
}
