import type { Links } from '../../config/brand.ts';
import type { ExitTarget, HandledEvent } from '../../protocol/host.ts';
import type { HostChannel } from './channel.ts';

/** How the player gets from the game to the operator's pages. */
export interface ExitLinks {
  /** Those that lead somewhere. */
  readonly available: readonly ExitTarget[];
  readonly follow: (target: ExitTarget) => void;
  /** For a press on a link, which a sandbox would swallow. */
  readonly onLink: (event: Event, url: string) => void;
  /** False where the host's sandbox would swallow a download. */
  readonly canSave: boolean;
}

export function exitLinksFor(host: HostChannel, links: Links, handled: readonly HandledEvent[]): ExitLinks {
  const urls = { cashier: links.deposit, exit: links.lobby };
  return {
    available: (['cashier', 'exit'] as const).filter(
      (target) => urls[target] !== undefined || handled.includes(target),
    ),
    canSave: host.allowsDownloads,
    follow(target) {
      const url = urls[target];
      if (host.connected) host.send({ type: target, ...(url && { url }) });
      else if (url) open(url, '_top');
    },
    onLink(event, url) {
      if (!handled.includes('link')) return;
      event.preventDefault();
      host.send({ type: 'link', url });
    },
  };
}
