import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { tryLock } from 'fs-native-extensions';
import { OperatorError } from '../operator-error.ts';

export class FolderInUse extends OperatorError {}

export interface OpenFolder {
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
export async function openFolder(folder: string): Promise<OpenFolder> {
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
