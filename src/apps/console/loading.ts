import { useEffect, useState } from 'preact/hooks';
import { messageOf } from './api.ts';
import { useOffice } from './office.ts';

const POLL_MS = 2000;
const MAX_POLLS = 15;

/** With neither, it is still on its way. */
export interface Loading<Data> {
  readonly data?: Data;
  readonly error?: unknown;
}

/**
 * Fetches again when `inputs` change, and never shows what other inputs fetched. A refresh keeps the old
 * data on screen meanwhile. For a short while it also asks again as long as the data `isChanging`.
 */
export function useLoad<Data>(
  inputs: unknown,
  load: () => Promise<Data>,
  isChanging?: (data: Data) => boolean,
): Loading<Data> {
  const { revision } = useOffice();
  const key = JSON.stringify(inputs);
  const [loaded, setLoaded] = useState<Loading<Data> & { key?: string }>({});
  useEffect(() => {
    let isWanted = true;
    let timer: number | undefined;
    function ask(polls: number): void {
      load().then(
        (data) => {
          if (!isWanted) return;
          setLoaded({ key, data });
          if (polls < MAX_POLLS && isChanging?.(data))
            timer = window.setTimeout(() => ask(polls + 1), POLL_MS);
        },
        (error: unknown) => isWanted && setLoaded({ key, error }),
      );
    }
    ask(0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key, revision]);
  return loaded.key === key ? loaded : {};
}

export interface Pages<Row> {
  readonly rows: readonly Row[];
  /** Undefined after the last page. */
  readonly showMore?: () => Promise<void>;
}

interface Page<Row> {
  readonly rows: readonly Row[];
  readonly next: string | null;
}

/** A list that comes a page at a time. It starts with as many pages as it takes to have a row that `isEnough`. */
export function usePages<Row>(
  inputs: unknown,
  load: (cursor?: string) => Promise<Page<Row>>,
  isEnough: (row: Row) => boolean = () => true,
): Loading<Pages<Row>> {
  const { announce } = useOffice();
  async function extend({ rows, next }: Page<Row>): Promise<Page<Row>> {
    const page = await load(next ?? undefined);
    return { rows: [...rows, ...page.rows], next: page.next };
  }
  const { data: first, error } = useLoad(inputs, async () => {
    let page = await load();
    while (page.next !== null && !page.rows.some(isEnough)) page = await extend(page);
    return page;
  });
  const [longer, setLonger] = useState<{ first: Page<Row>; page: Page<Row> }>();
  if (!first) return { error };
  const shown = longer?.first === first ? longer.page : first;
  const showMore = (): Promise<void> =>
    extend(shown).then(
      (page) => setLonger({ first, page }),
      (failure: unknown) => announce(messageOf(failure)),
    );
  return { data: { rows: shown.rows, ...(shown.next !== null && { showMore }) } };
}
