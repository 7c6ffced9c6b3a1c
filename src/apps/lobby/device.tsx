import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { DEVICES } from './choices.ts';

interface DeviceProps {
  readonly device: string;
  readonly screen: RefObject<HTMLDivElement | null>;
  readonly children: ComponentChildren;
}

const BEZEL = 14;

/** The game at a device's true size in CSS pixels, scaled down to the room that there is. */
export function Device({ device, screen, children }: DeviceProps): VNode {
  const stage = useRef<HTMLElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setRoom(entry.contentRect));
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, []);

  const { size } = DEVICES[device as keyof typeof DEVICES];
  const style = size && {
    width: `${size[0]}px`,
    height: `${size[1]}px`,
    transform: `scale(${Math.min(1, room.width / (size[0] + 2 * BEZEL), room.height / (size[1] + 2 * BEZEL))})`,
  };
  return (
    <section class="stage" aria-label="Game" ref={stage}>
      <div class={size ? 'screen framed' : 'screen'} style={style} ref={screen} />
      {children}
    </section>
  );
}
