// Lets Pixi run under a content security policy that forbids eval.
import 'pixi.js/unsafe-eval';
import { WebGLRenderer } from 'pixi.js';
import { startRenderer } from './start-renderer.ts';

export const started = startRenderer(new WebGLRenderer());
