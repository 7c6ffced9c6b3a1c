import { setImmediate } from 'node:timers/promises';
import { PGlite } from '@electric-sql/pglite';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import { openFolder } from './folder.ts';

/** PGlite as a pool of one connection, lent to one caller at a time. With no folder it is in memory. */
export async function pglitePool(folder?: string): Promise<PostgresPool> {
  const { pglite, unlock } =
    folder === undefined ? { pglite: await PGlite.create(), unlock: undefined } : await openFolder(folder);
  let free = Promise.resolve();

  async function query(text: string, parameters: readonly unknown[]): Promise<unknown> {
    const { rows, affectedRows } = await pglite.query(text, [...parameters]);
    return { rows, rowCount: affectedRows, command: /^\w+/.exec(text)?.[0].toUpperCase() };
  }

  async function connect(): Promise<PostgresPoolClient> {
    const turn = free;
    let release!: () => void;
    free = new Promise((resolve) => (release = resolve));
    await turn;
    // Its queries never wait for I/O, so a queue of them would starve timers and sockets.
    await setImmediate();
    // The other form of `query` takes a cursor, which nothing here uses.
    return { query: query as PostgresPoolClient['query'], release };
  }

  return {
    connect,
    async end() {
      const last = await connect();
      await pglite.close();
      await unlock?.();
      last.release();
    },
  };
}
