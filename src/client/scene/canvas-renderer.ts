// Each renderer is a file of its own, so that a browser downloads only the one that it uses.
export { CanvasRenderer as Renderer } from 'pixi.js';
