/** Runs in the page before the game: counts animation callbacks, draw calls and live WebGL textures. */
export function countRendering() {
  const work = (window.work = { callbacks: 0, draws: 0, mostDrawsInAFrame: 0, textures: 0 });
  const count = (prototype, method, note) => {
    const original = prototype[method];
    prototype[method] = function (...args) {
      note(this);
      return original.apply(this, args);
    };
  };
  let drawsAtClear = 0;
  count(WebGL2RenderingContext.prototype, 'clear', () => (drawsAtClear = work.draws));
  for (const method of ['drawElements', 'drawArrays', 'drawElementsInstanced', 'drawArraysInstanced']) {
    count(WebGL2RenderingContext.prototype, method, () => {
      work.mostDrawsInAFrame = Math.max(work.mostDrawsInAFrame, ++work.draws - drawsAtClear);
    });
  }
  count(CanvasRenderingContext2D.prototype, 'drawImage', ({ canvas }) => canvas.isConnected && work.draws++);
  count(WebGL2RenderingContext.prototype, 'createTexture', () => work.textures++);
  count(WebGL2RenderingContext.prototype, 'deleteTexture', () => work.textures--);
  const askForFrame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    askForFrame((time) => {
      work.callbacks++;
      callback(time);
    });
}

/** What `countRendering` counted over a time in which nothing is pressed. */
export function renderingOver(page, milliseconds) {
  return page.evaluate(async (milliseconds) => {
    const before = { ...window.work };
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    return { callbacks: window.work.callbacks - before.callbacks, draws: window.work.draws - before.draws };
  }, milliseconds);
}
