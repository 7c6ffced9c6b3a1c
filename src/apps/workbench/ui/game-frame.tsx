import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useElementSize } from '../../widgets.tsx';
import { FRAME_READY, type FitReport, type RenderRequest, type RenderResponse } from '../frame-messages.ts';
import { PREVIEW_STATES } from '../states/catalogue.ts';

type RenderState = (request: RenderRequest) => Promise<FitReport>;

export const FRAME_ADDRESS = '?frame';

/** A ref for an iframe and, once the page in it listens, a function that has it render a state. */
export function useGameFrame(): [RefObject<HTMLIFrameElement | null>, RenderState | undefined] {
  const frame = useRef<HTMLIFrameElement>(null);
  const [renderState, setRenderState] = useState<RenderState | undefined>(undefined);
  useLayoutEffect(() => {
    function onMessage({ source, data }: MessageEvent): void {
      const frameWindow = frame.current?.contentWindow;
      if (frameWindow && source === frameWindow && data === FRAME_READY)
        setRenderState(() => (request: RenderRequest) => sendRequest(frameWindow, request));
    }
    addEventListener('message', onMessage);
    return () => removeEventListener('message', onMessage);
  }, []);
  return [frame, renderState];
}

function sendRequest(frameWindow: Window, request: RenderRequest): Promise<FitReport> {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<RenderResponse>) => {
      port1.close();
      if ('report' in data) resolve(data.report);
      else reject(new Error(data.failure));
    };
    frameWindow.postMessage(request, location.origin, [port2]);
  });
}

/** A report for each state, by its id. */
export type FitReports = ReadonlyMap<string, FitReport>;

const STATES_PER_UPDATE = 32;

/** Measures every state in a frame that is out of sight. */
export async function measureAllStates(
  renderState: RenderState,
  request: Omit<RenderRequest, 'stateId' | 'show'>,
  isCurrent: () => boolean,
  onProgress: (reports: FitReports) => void,
): Promise<FitReports> {
  const reports = new Map<string, FitReport>();
  for (const { id } of PREVIEW_STATES) {
    if (!isCurrent()) break;
    if (reports.size % STATES_PER_UPDATE === 0) onProgress(new Map(reports));
    reports.set(id, await renderState({ ...request, stateId: id, show: 'hidden' }));
  }
  return reports;
}

interface GameFrameProps {
  readonly frame: RefObject<HTMLIFrameElement | null>;
  readonly width: number;
  readonly height: number;
  readonly busy: boolean;
  /** What is on show is not what was last asked for, which failed. */
  readonly stale: boolean;
}

/** The game at its true size in CSS pixels, scaled down to the room that there is. */
export function GameFrame({ frame, width, height, busy, stale }: GameFrameProps): VNode {
  const [container, available] = useElementSize({ width, height });
  const scale = Math.min(1, available.width / width, available.height / height);
  return (
    <main ref={container} aria-busy={busy} data-stale={stale || undefined}>
      <div class="screen" style={{ width: `${width * scale}px`, height: `${height * scale}px` }}>
        <iframe
          ref={frame}
          src={FRAME_ADDRESS}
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
