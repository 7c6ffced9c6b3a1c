// Lets Pixi run under a content security policy that forbids eval.
import 'pixi.js/unsafe-eval';
import { isWebGLSupported, Ticker, WebGLRenderer, type Renderer } from 'pixi.js';

const OPTIONS = {
  background: '#0a0807',
  // Everything is a sprite with its edges already smoothed, so neither is needed.
  antialias: false,
  skipExtensionImports: true,
  // The scene frees its own textures.
  gcActive: false,
};

/** WebGL, or Pixi's Canvas renderer where there is none. Neither draws unless it is asked to. */
export async function createRenderer(): Promise<Renderer> {
  // The renderer would keep the one ticking for ever, and a playing sound the other.
  for (const ticker of [Ticker.system, Ticker.shared]) ticker.autoStart = false;
  const renderer = isWebGLSupported() ? new WebGLRenderer() : (await import('./canvas-renderer.ts')).create();
  await renderer.init(OPTIONS);
  return renderer;
}

/** The most device pixels that a texture or the canvas may have on a side. */
export function maxTextureSize(renderer: Renderer): number {
  const CANVAS_LIMIT = 8192;
  if (!(renderer instanceof WebGLRenderer)) return CANVAS_LIMIT;
  // A lost context answers null.
  return (renderer.gl.getParameter(renderer.gl.MAX_TEXTURE_SIZE) as number | null) ?? 4096;
}
