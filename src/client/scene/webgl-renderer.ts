// Each renderer is a file of its own, so that a browser downloads only the one that it uses.
// This import lets Pixi run under a content security policy that forbids eval.
import 'pixi.js/unsafe-eval';

export { WebGLRenderer as Renderer } from 'pixi.js';
