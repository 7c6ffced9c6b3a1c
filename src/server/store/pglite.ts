import { setImmediate } from 'node:timers/promises';
import { PGlite } from '@electric-sql/pglite';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { OperatorError } from '../operator-error.ts';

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

export class FolderInUse extends OperatorError {}

interface OpenFolder {
  readonly pglite: PGlite;
  readonly unlock: () => Promise<void>;
}

export function holdsDatabase(folder: string): boolean {
  return existsSync(join(folder, 'database'));
}

/**
 * Two processes in one PGlite folder lose committed rows. The lock is the operating system's, so it
 * ends with its process however that dies, and there is never a stale one to guess about.
 */
async function openFolder(folder: string): Promise<OpenFolder> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const lock = await open(join(folder, 'lock'), 'a');
  try {
    if (!tryLock(lock.fd)) {
      throw new FolderInUse(
        `The data folder ${folder} is in use by another process. Stop that one, or name another folder with --data. Servers can share only a PostgreSQL database (--database-url).`,
      );
    }
    const path = resolve(folder, 'database');
    if (!holdsDatabase(folder)) await create(path);
    return { pglite: await PGlite.create(path), unlock: () => lock.close() };
  } catch (error) {
    await lock.close();
    throw error;
  }
}

/** A half-made database never opens, so it gets its name only once it is whole. */
async function create(path: string): Promise<void> {
  const draft = `${path}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, path);
}
