import {
  chmodSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { FileError, refuseOversize } from '../l10n/index.ts';

/** Puts the file's name before any fault of the file or the disk. */
export function about<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof FileError) throw new FileError(`${file}: ${error.message}`);
    if (!(error instanceof Error && 'errno' in error)) throw error;
    const [, cause = error.message] = getSystemErrorMap().get(Number(error.errno)) ?? [];
    throw new FileError(`${file}: ${cause}.`);
  }
}

export function readWhole(file: string): Uint8Array {
  const stats = statSync(file);
  if (!stats.isFile()) throw new FileError('It is not a file.');
  refuseOversize(stats.size);
  return readFileSync(file);
}

/** A live site may be serving the file, so it is the old one or the new one, and never half of either. */
export function writeWhole(file: string, content: Uint8Array | string): void {
  const before = statSync(file, { throwIfNoEntry: false });
  if (before && !before.isFile()) throw new FileError('It is not a file.');
  const target = before ? realpathSync(file) : file;
  const draft = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(draft, content, { flush: true });
    if (before) chmodSync(draft, before.mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
