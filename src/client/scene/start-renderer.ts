// The inline script runs a renderer's file as soon as it arrives, so that the renderer starts while the rest
// of the game is on its way. These files must therefore import nothing but Pixi.
import { Sprite, Texture, Ticker, type Renderer } from 'pixi.js';

const OPTIONS = {
  width: 1,
  height: 1,
  background: 0x0a0807,
  // Everything is a sprite with its edges already smoothed, so neither is needed.
  antialias: false,
  skipExtensionImports: true,
  // The scene frees its own textures.
  gcActive: false,
};

export function startRenderer(renderer: Renderer): Promise<Renderer> {
  const started = start(renderer);
  // The game reports a failure, once it has arrived.
  started.catch(() => undefined);
  return started;
}

async function start(renderer: Renderer): Promise<Renderer> {
  // The renderer would keep the one ticking for ever, and a playing sound the other.
  for (const ticker of [Ticker.system, Ticker.shared]) ticker.autoStart = false;
  await renderer.init(OPTIONS);
  // The first sprite compiles the shader.
  renderer.render(new Sprite(Texture.EMPTY));
  return renderer;
}
