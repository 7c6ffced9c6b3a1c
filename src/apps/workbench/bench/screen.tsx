import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { STAGE_ADDRESS } from './use-stage.ts';

interface ScreenProps {
  readonly frame: RefObject<HTMLIFrameElement | null>;
  readonly width: number;
  readonly height: number;
  readonly busy: boolean;
  /** What is on show is not what was last asked for, which failed. */
  readonly stale: boolean;
}

/** The game at its true size in CSS pixels, scaled down to the room that there is. */
export function Screen({ frame, width, height, busy, stale }: ScreenProps): VNode {
  const place = useRef<HTMLElement>(null);
  const [room, setRoom] = useState({ width, height });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setRoom(entry.contentRect));
    if (place.current) observer.observe(place.current);
    return () => observer.disconnect();
  }, []);
  const scale = Math.min(1, room.width / width, room.height / height);
  return (
    <main ref={place} aria-busy={busy} data-stale={stale || undefined}>
      <div class="screen" style={{ width: `${width * scale}px`, height: `${height * scale}px` }}>
        <iframe
          ref={frame}
          src={STAGE_ADDRESS}
          title="The game"
          width={width}
          height={height}
          style={{ scale: `${scale}` }}
        />
      </div>
      {scale < 1 && <p class="scale">Shown at {Math.round(scale * 100)}%</p>}
    </main>
  );
}
