// A file of its own, so that only a browser without WebGL downloads it.
import { CanvasRenderer } from 'pixi.js';

export function create(): CanvasRenderer {
  return new CanvasRenderer();
}
