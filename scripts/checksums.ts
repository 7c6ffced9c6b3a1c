// Finds the files that decide outcomes by following the imports of the built server, so that the list cannot go stale.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';
import { HASH_LIBRARY, locate, sha256, type Checksums } from '../src/server/integrity.ts';

/** In play, a round begins, moves and ends only through these, with the secret from `context`. */
const ROOTS = ['context', 'play/command', 'play/session', 'play/sweep', 'integrity'];
/** These hand the generator and the shuffle to the others, or end a round for staff. The rest of what they import decides nothing. */
const WIRING = ['start', 'operators', 'backoffice/void', 'backoffice/restore'];

export function outcomeChecksums(folder: string): Checksums {
  const read = (name: string): Buffer => readFileSync(locate(folder, name));
  const names = new Set(ROOTS.map(serverFile));
  // A set's loop also visits what is added on the way.
  for (const name of names) {
    for (const { fileName } of ts.preProcessFile(read(name).toString()).importedFiles) {
      if (fileName.startsWith('.')) names.add(posix.join(posix.dirname(name), fileName));
      else if (fileName.startsWith(HASH_LIBRARY)) names.add(`node_modules/${fileName}`);
    }
  }
  return new Map([...names, ...WIRING.map(serverFile)].sort().map((name) => [name, sha256(read(name))]));
}

function serverFile(name: string): string {
  return `dist/lib/server/${name}.js`;
}
