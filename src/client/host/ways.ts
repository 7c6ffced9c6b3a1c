import type { Links } from '../../config/brand.ts';
import type { Handled, Way } from '../../protocol/host.ts';
import type { Host } from './host.ts';

/** How the player gets from the game to the operator's pages. */
export interface Ways {
  /** Those that lead somewhere. */
  readonly open: readonly Way[];
  readonly take: (way: Way) => void;
  /** For a press on a link, which a sandbox would swallow. */
  readonly onLink: (event: Event, url: string) => void;
}

export function waysOut(host: Host, links: Links, handled: readonly Handled[]): Ways {
  const urls = { cashier: links.deposit, exit: links.lobby };
  return {
    open: (['cashier', 'exit'] as const).filter((way) => urls[way] !== undefined || handled.includes(way)),
    take(way) {
      const url = urls[way];
      if (host.connected) host.tell({ type: way, ...(url && { url }) });
      else if (url) open(url, '_top');
    },
    onLink(event, url) {
      if (!handled.includes('link')) return;
      event.preventDefault();
      host.tell({ type: 'link', url });
    },
  };
}
