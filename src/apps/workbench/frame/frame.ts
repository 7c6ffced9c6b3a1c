// Makes this page the game's, and answers each request on the port that it came with, one at a time.
import gamePage from '../../../../index.html?raw';
import { FRAME_READY, type RenderRequest, type RenderResponse } from '../frame-messages.ts';
import { StateRenderer } from './state-renderer.ts';
import './frame.css';

const part = (tag: string): string => new RegExp(`<${tag}>(.*)</${tag}>`, 's').exec(gamePage)?.[1] ?? '';
// The server's content security policy would refuse a style element.
const styles = new CSSStyleSheet();
styles.replaceSync(part('style'));
document.adoptedStyleSheets = [styles];
document.body.innerHTML = `<main>${part('main')}</main>`;
document.documentElement.dataset.phase = 'loading';
disableFocusChanges();

const renderer = new StateRenderer();
let queue = Promise.resolve();
addEventListener('message', ({ data, origin, ports: [port] }: MessageEvent<RenderRequest>) => {
  if (origin !== location.origin || !port) return;
  queue = queue
    .then(async (): Promise<RenderResponse> => ({ report: await renderer.render(data) }))
    .catch((error: unknown) => ({ failure: String(error) }))
    .then((answer) => port.postMessage(answer));
});
parent.postMessage(FRAME_READY, location.origin);

/** The game moves the focus into each dialog, which would take it from a translator at work on the workbench. */
function disableFocusChanges(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called on its dialog below.
  const { showModal } = HTMLDialogElement.prototype;
  HTMLDialogElement.prototype.showModal = function (this: HTMLDialogElement): void {
    this.inert = true;
    showModal.call(this);
    this.inert = false;
  };
  HTMLElement.prototype.focus = () => undefined;
}
