export interface Viewport {
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
}

/** A frame that is not displayed has no size. The table is laid out for a phone until it gets one. */
const UNTIL_DISPLAYED = { width: 360, height: 640 };

/** A host may shrink its frame to anything. Below this the layout has no room to share out. */
const SMALLEST = 240;

function measure(element: HTMLElement): Viewport | null {
  const { clientWidth: width, clientHeight: height } = element;
  if (width === 0 || height === 0) return null;
  return {
    width: Math.max(width, SMALLEST),
    height: Math.max(height, SMALLEST),
    pixelRatio: devicePixelRatio,
  };
}

/** Returns the element's size now, and reports each later change of size or pixel ratio. */
export function watchViewport(element: HTMLElement, onChange: (viewport: Viewport) => void): Viewport {
  let last = measure(element) ?? { ...UNTIL_DISPLAYED, pixelRatio: devicePixelRatio };
  function check(): void {
    const now = measure(element);
    if (!now || JSON.stringify(now) === JSON.stringify(last)) return;
    last = now;
    onChange(now);
  }
  // Moving a window to another screen changes the ratio without a resize.
  function watchRatio(): void {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchRatio, {
      once: true,
    });
    check();
  }
  new ResizeObserver(check).observe(element);
  watchRatio();
  return last;
}
