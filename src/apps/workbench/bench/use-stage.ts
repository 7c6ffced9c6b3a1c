import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { STAGE_READY, type Answer, type Report, type Shot } from '../shot.ts';

export type Take = (shot: Shot) => Promise<Report>;

export const STAGE_ADDRESS = '?stage';

/** A ref for a stage's frame and, once the stage in it listens, the way to ask it for a shot. */
export function useStage(): [RefObject<HTMLIFrameElement | null>, Take | undefined] {
  const frame = useRef<HTMLIFrameElement>(null);
  const [take, setTake] = useState<Take | undefined>(undefined);
  useLayoutEffect(() => {
    function onMessage({ source, data }: MessageEvent): void {
      const stage = frame.current?.contentWindow;
      if (stage && source === stage && data === STAGE_READY) setTake(() => (shot: Shot) => ask(stage, shot));
    }
    addEventListener('message', onMessage);
    return () => removeEventListener('message', onMessage);
  }, []);
  return [frame, take];
}

function ask(stage: Window, shot: Shot): Promise<Report> {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Answer>) => {
      port1.close();
      if ('report' in data) resolve(data.report);
      else reject(new Error(data.failure));
    };
    stage.postMessage(shot, location.origin, [port2]);
  });
}
