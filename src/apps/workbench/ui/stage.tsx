import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { bottomOf, rightOf } from '../../../client/layout/geometry.ts';
import { rectStyle } from '../../../client/ui/props.ts';
import { useElementSize } from '../../widgets.tsx';
import { FRAME_READY, type Frame, type PlacedText } from '../frame-api.ts';
import { LOBBY } from '../states/lobby.ts';
import type { Render } from './fit-check.ts';
import type { Row } from './translation.ts';

const PAGES = { game: 'The game', lobby: 'The lobby' };
type Page = keyof typeof PAGES;

/** How far beside its letters a press still picks a text. */
const REACH_PX = 6;

interface Size {
  readonly width: number;
  readonly height: number;
}

interface OpenFrame {
  readonly frame: Frame;
  readonly window: Window;
}

/** A frame for the game and one for the lobby. */
export interface Frames {
  readonly refs: Readonly<Record<Page, RefObject<HTMLIFrameElement | null>>>;
  readonly open: Partial<Record<Page, OpenFrame>>;
  /** Once both are ready. */
  readonly render: Render | undefined;
}

function pageOf(state: string): Page {
  return LOBBY.some(({ id }) => id === state) ? 'lobby' : 'game';
}

export function useFrames(): Frames {
  const refs = { game: useRef<HTMLIFrameElement>(null), lobby: useRef<HTMLIFrameElement>(null) };
  const [open, setOpen] = useState<Frames['open']>({});
  useLayoutEffect(() => {
    for (const [page, { current: iframe }] of Object.entries(refs))
      iframe?.addEventListener(FRAME_READY, (event) => {
        const { detail: frame } = event as CustomEvent<Frame>;
        setOpen((others) => ({ ...others, [page]: { frame, window: iframe.contentWindow } }));
      });
  }, []);
  const render = useMemo((): Render | undefined => {
    const { game, lobby } = open;
    return game && lobby && ((request) => ({ game, lobby })[pageOf(request.stateId)].frame.render(request));
  }, [open]);
  return { refs, open, render };
}

export function MeasuringFrames({ frames, ...size }: Size & { readonly frames: Frames }): VNode {
  return (
    <div class="measuring" inert>
      {Object.entries(frames.refs).map(([page, ref]) => (
        <iframe key={page} ref={ref} src={`?frame=${page}`} title={`Measuring the ${page}`} {...size} />
      ))}
    </div>
  );
}

interface StageProps extends Size {
  readonly frames: Frames;
  readonly state: string;
  /** Changes with each render of the frame. */
  readonly rendered: unknown;
  readonly marked: boolean;
  readonly rows: ReadonlyMap<string, Row>;
  readonly selected: string | undefined;
  readonly onPick: (keys: readonly string[]) => void;
}

/** The game at its true size in CSS pixels, scaled down to the room that there is, with marks over its texts. */
export function Stage({ frames, state, rendered, width, height, ...props }: StageProps): VNode {
  const { marked, rows, selected } = props;
  const [container, available] = useElementSize({ width, height });
  const scale = Math.min(1, available.width / width, available.height / height);
  const page = pageOf(state);
  const { texts, hovered } = usePlacedTexts(frames.open[page], rendered, props);

  function mark(text: PlacedText): VNode | undefined {
    const { keys, issue, bounds } = text;
    const fallback = marked ? keys.map((key) => rows.get(key)?.fallback).find(Boolean) : undefined;
    const flag = marked ? issue : undefined;
    const isSelected = selected !== undefined && keys.includes(selected);
    if (!fallback && !flag && !isSelected && text !== hovered) return undefined;
    return (
      <div
        class="mark"
        data-key={keys[0]}
        data-flag={flag}
        data-fallback={fallback}
        data-picked={isSelected || text === hovered || undefined}
        style={rectStyle({
          x: bounds.x * scale,
          y: bounds.y * scale,
          width: bounds.width * scale,
          height: bounds.height * scale,
        })}
      />
    );
  }
  return (
    <div class="stage" ref={container as RefObject<HTMLDivElement | null>}>
      <div class="screen" style={{ width: `${width * scale}px`, height: `${height * scale}px` }}>
        {(Object.keys(PAGES) as Page[]).map((name) => (
          <iframe
            key={name}
            ref={frames.refs[name]}
            src={`?frame=${name}`}
            title={PAGES[name]}
            hidden={name !== page}
            width={width}
            height={height}
            style={{ scale: `${scale}` }}
          />
        ))}
        <div class="marks" aria-hidden="true">
          {texts.map(mark)}
        </div>
      </div>
      {scale < 1 && <p class="scale">{Math.round(scale * 100)}%</p>}
    </div>
  );
}

/** Follows a frame's texts as it scrolls, and the pointer over them. */
function usePlacedTexts(
  open: OpenFrame | undefined,
  rendered: unknown,
  { selected, onPick }: Pick<StageProps, 'selected' | 'onPick'>,
): { texts: readonly PlacedText[]; hovered: PlacedText | undefined } {
  const [texts, setTexts] = useState<readonly PlacedText[]>([]);
  const [hovered, setHovered] = useState<PlacedText>();
  useLayoutEffect(() => {
    if (selected) open?.frame.reveal(selected);
    setTexts(open?.frame.locate() ?? []);
  }, [open, rendered, selected]);

  useLayoutEffect(() => {
    if (!open) return undefined;
    const { frame, window } = open;
    function textAt({ clientX: x, clientY: y }: MouseEvent): PlacedText | undefined {
      const distanceTo = ({ rects }: PlacedText): number =>
        Math.min(
          ...rects.map((rect) => Math.max(rect.x - x, x - rightOf(rect), rect.y - y, y - bottomOf(rect))),
        );
      const near = texts.filter((text) => text.keys.length > 0 && distanceTo(text) <= REACH_PX);
      return near.sort((a, b) => distanceTo(a) - distanceTo(b))[0];
    }
    function hover(text: PlacedText | undefined): void {
      window.document.documentElement.style.setProperty('--cursor', text ? 'pointer' : 'default');
      setHovered(text);
    }
    function pick(event: MouseEvent): void {
      const text = event.isTrusted ? textAt(event) : undefined;
      if (text) onPick(text.keys);
    }
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    window.addEventListener('scroll', () => setTexts(frame.locate()), options);
    window.addEventListener('pointermove', (event) => hover(textAt(event)), options);
    window.addEventListener('pointerout', ({ relatedTarget }) => relatedTarget ?? hover(undefined), options);
    // A disabled button gets no click.
    window.addEventListener('pointerup', pick, options);
    return () => listening.abort();
  });
  return { texts, hovered };
}
