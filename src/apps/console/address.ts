// All that a page shows is named in the address's fragment, so it can be bookmarked and reaches no proxy's log.
import { useEffect, useState } from 'preact/hooks';

export type Params = Readonly<Record<string, string | undefined>>;

export interface Address {
  readonly page: string;
  readonly params: Params;
}

export function queryOf(params: object): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== '');
  return given.length > 0 ? `?${new URLSearchParams(given).toString()}` : '';
}

export function hrefOf(page: string, params: Params): string {
  return `#/${page}${queryOf(params)}`;
}

function readAddress(): Address {
  const [, page = '', query = ''] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { page, params: Object.fromEntries(new URLSearchParams(query)) };
}

export function useAddress(): Address {
  const [address, setAddress] = useState(readAddress);
  useEffect(() => {
    const follow = (): void => setAddress(readAddress());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return address;
}

/** This page's address with other parameters. */
export function hrefWith(changes: Params): string {
  const { page, params } = readAddress();
  return hrefOf(page, { ...params, ...changes });
}

export function changeParams(changes: Params): void {
  location.assign(hrefWith(changes));
}
