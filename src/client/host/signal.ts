import { CHANNEL, type Signal } from '../../protocol/host.ts';

/** Any page that frames the game can read this, so it must hold nothing private. */
export function signal(message: Signal): void {
  if (parent !== window) parent.postMessage({ ...CHANNEL, ...message }, '*');
}
