import type { Renderer } from 'pixi.js';
import { FatalError, messageOf } from '../boot/fatal-error.ts';
import { chooseRenderer } from '../boot/support.ts';

/**
 * WebGL, or Pixi's Canvas renderer where there is none. Neither draws unless it is asked to.
 * Each is a file of its own, so that a browser downloads only the one that it uses.
 */
export async function createRenderer(): Promise<Renderer> {
  const { started } = await (chooseRenderer() === 'webgl'
    ? import('./webgl-renderer.ts')
    : import('./canvas-renderer.ts'));
  return started.catch((error: unknown) => {
    throw new FatalError('canvas', [messageOf(error)]);
  });
}

/** The most device pixels that a texture or the canvas may have on a side. */
export function maxTextureSize(renderer: Renderer): number {
  const CANVAS_LIMIT = 8192;
  if (!('gl' in renderer)) return CANVAS_LIMIT;
  // A lost context answers null.
  return (renderer.gl.getParameter(renderer.gl.MAX_TEXTURE_SIZE) as number | null) ?? 4096;
}
