import { Ticker, type Renderer } from 'pixi.js';
import { FatalError, messageOf } from '../boot/fatal-error.ts';
import { chooseRenderer } from '../boot/support.ts';

const OPTIONS = {
  background: 0x0a0807,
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
  const { Renderer } = await (chooseRenderer() === 'webgl'
    ? import('./webgl-renderer.ts')
    : import('./canvas-renderer.ts'));
  const renderer = new Renderer();
  await renderer.init(OPTIONS).catch((error: unknown) => {
    throw new FatalError('canvas', [messageOf(error)]);
  });
  return renderer;
}

/** The most device pixels that a texture or the canvas may have on a side. */
export function maxTextureSize(renderer: Renderer): number {
  const CANVAS_LIMIT = 8192;
  if (!('gl' in renderer)) return CANVAS_LIMIT;
  // A lost context answers null.
  return (renderer.gl.getParameter(renderer.gl.MAX_TEXTURE_SIZE) as number | null) ?? 4096;
}
