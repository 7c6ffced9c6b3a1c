// What the browser can do. The inline script asks too, so this file imports nothing.

/** `Object.hasOwn` came with Chrome 93 and iOS 15.4, and `<dialog>` with iOS 15.4 and Firefox 98. */
export function isBrowserTooOld(): boolean {
  return !('hasOwn' in Object && 'HTMLDialogElement' in window);
}

export type RendererName = 'webgl' | 'canvas';

/** Making a context takes a while, so the inline script asks during the download, and the page keeps the answer. */
export function chooseRenderer(): RendererName {
  const { dataset } = document.documentElement;
  return (dataset.renderer ??= hasWebGL() ? 'webgl' : 'canvas') as RendererName;
}

function hasWebGL(): boolean {
  const gl = document.createElement('canvas').getContext('webgl');
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return gl !== null;
}
