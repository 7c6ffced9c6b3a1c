import { CanvasRenderer } from 'pixi.js';
import { startRenderer } from './start-renderer.ts';

export const started = startRenderer(new CanvasRenderer());
