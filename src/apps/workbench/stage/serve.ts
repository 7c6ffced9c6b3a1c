import gamePage from '../../../../index.html?raw';
import { STAGE_READY, type Answer, type Shot } from '../shot.ts';
import { leaveFocusAlone } from './focus.ts';
import { Stage } from './stage.ts';
import './stage.css';

/** Makes this page the game's, and answers each shot on the port that it came with, one at a time. */
export function serve(): void {
  const part = (tag: string): string => new RegExp(`<${tag}>(.*)</${tag}>`, 's').exec(gamePage)?.[1] ?? '';
  // The server's content security policy would refuse a style element.
  const styles = new CSSStyleSheet();
  styles.replaceSync(part('style'));
  document.adoptedStyleSheets = [styles];
  document.body.innerHTML = `<main>${part('main')}</main>`;
  document.documentElement.dataset.phase = 'loading';
  leaveFocusAlone();

  const stage = new Stage();
  let queue = Promise.resolve();
  addEventListener('message', ({ data, origin, ports: [port] }: MessageEvent<Shot>) => {
    if (origin !== location.origin || !port) return;
    queue = queue
      .then(async (): Promise<Answer> => ({ report: await stage.take(data) }))
      .catch((error: unknown) => ({ failure: String(error) }))
      .then((answer) => port.postMessage(answer));
  });
  parent.postMessage(STAGE_READY, location.origin);
}
