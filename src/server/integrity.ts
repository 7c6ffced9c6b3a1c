// Holds the files that decide outcomes against the checksums that the build wrote for them.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

/** Like the names in it, it is relative to the package's folder. */
export const CHECKSUMS_FILE = 'dist/lib/SHA256SUMS';
export const HASH_LIBRARY = '@noble/hashes';

const IS_SOURCE = import.meta.url.endsWith('.ts');
const DAY_MS = 86_400_000;
/** So that a passing fault of the disk does not close the game for a day. */
const RECHECK_MS = 60_000;

/** SHA-256 in hex, by file name. */
export type Checksums = ReadonlyMap<string, string>;

/** The installed package. Sources have no checksums, and so no files to check. */
export interface Build {
  readonly folder: string;
  /** The package's version and the start of the SHA-256 of its list of checksums, such as `0.1.0+9f2c41d07a3e`. */
  readonly version: string;
  readonly checksums: Checksums;
}

export interface FileCheck {
  readonly version: string;
  readonly checkedAt: string;
  /** As they are on disk. It is null for a file that cannot be read. */
  readonly files: Readonly<Record<string, string | null>>;
  /** Those that differ from the build's. */
  readonly changed: readonly string[];
}

export function installedBuild(): Build {
  const folder = fileURLToPath(new URL(IS_SOURCE ? '../..' : '../../..', import.meta.url));
  return IS_SOURCE
    ? { folder, version: `${packageVersion(folder)}+source`, checksums: new Map() }
    : readBuild(folder);
}

export function readBuild(folder: string): Build {
  let checksums: Checksums | undefined;
  try {
    checksums = parseChecksums(readFileSync(join(folder, CHECKSUMS_FILE), 'utf8'));
  } catch {
    checksums = undefined;
  }
  const digest = checksums ? sha256(formatChecksums(checksums)).slice(0, 12) : 'unknown';
  // With no usable list, the list is itself the file that fails every check.
  checksums ??= new Map([[CHECKSUMS_FILE, '']]);
  return { folder, version: `${packageVersion(folder)}+${digest}`, checksums };
}

function packageVersion(folder: string): string {
  return (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { version: string }).version;
}

/** As `sha256sum` writes them. */
export function formatChecksums(checksums: Checksums): string {
  return [...checksums].map(([name, checksum]) => `${checksum}  ${name}\n`).join('');
}

/** Undefined unless every line is a checksum and a name. */
export function parseChecksums(text: string): Checksums | undefined {
  const checksums = new Map<string, string>();
  for (const line of text.trim().split(/\r?\n/)) {
    const [, checksum, name] = /^([\da-f]{64}) [ *](.+)$/.exec(line) ?? [];
    if (!checksum || !name) return undefined;
    checksums.set(name, checksum);
  }
  return checksums;
}

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** npm may have put the library beside the package and not inside it, so it is looked for as an import would be. */
export function locate(folder: string, name: string): string {
  const library = `node_modules/${HASH_LIBRARY}/`;
  if (!name.startsWith(library)) return join(folder, name);
  const entry = createRequire(join(folder, 'package.json')).resolve(HASH_LIBRARY);
  return join(dirname(entry), name.slice(library.length));
}

export async function checkFiles({ folder, version, checksums }: Build): Promise<FileCheck> {
  const files: Record<string, string | null> = {};
  for (const name of checksums.keys()) {
    try {
      files[name] = sha256(await readFile(locate(folder, name)));
    } catch {
      files[name] = null;
    }
  }
  const changed = [...checksums.keys()].filter((name) => files[name] !== checksums.get(name));
  return { version, checkedAt: new Date().toISOString(), files, changed };
}

interface IntegrityOptions {
  readonly build?: Build | undefined;
  readonly log: Record<'info' | 'error', (fields: object, message: string) => void>;
  /** Told when the files that fail are others than at the check before. */
  readonly onFailure: (check: FileCheck) => Promise<void>;
}

/** A running server's watch on its files. */
export class Integrity {
  readonly version: string;
  readonly #build: Build;
  readonly #options: IntegrityOptions;
  #last: FileCheck | undefined;
  #failedAtStart = false;

  constructor(options: IntegrityOptions) {
    this.#build = options.build ?? installedBuild();
    this.#options = options;
    this.version = this.#build.version;
  }

  /** Whether new rounds may be dealt. Files that were wrong at the start are in memory, so only a restart mends those. */
  get intact(): boolean {
    return !this.#failedAtStart && this.#last?.changed.length === 0;
  }

  /** In seconds since 1970. */
  get checkedAt(): number {
    return this.#last ? Date.parse(this.#last.checkedAt) / 1000 : 0;
  }

  async check(): Promise<FileCheck & { readonly intact: boolean }> {
    const { log, onFailure } = this.#options;
    const check = await checkFiles(this.#build);
    const { version, changed, files } = check;
    const before = this.#last;
    this.#last = check;
    if (!before) this.#failedAtStart = changed.length > 0;

    if (changed.length > 0) {
      log.error({ version, changed }, 'files that decide outcomes have changed, so no new round is dealt');
      if (String(changed) !== String(before?.changed ?? [])) {
        await onFailure(check).catch((error: unknown) =>
          log.error({ err: error }, 'could not record the failed check of the files'),
        );
      }
    } else if (this.#failedAtStart) {
      log.error({ version }, 'the files are right again, and the server must be restarted to deal');
    } else if (this.#build.checksums.size > 0) {
      log.info({ version, files: Object.keys(files).length }, 'checked the files that decide outcomes');
    }
    return { ...check, intact: this.intact };
  }

  /** Checks a day after the last check, or a minute after one that failed. Resolves once `stop` has fired. */
  async keepChecking(stop: AbortSignal): Promise<void> {
    while (await sleep(RECHECK_MS, true, { signal: stop }).catch(() => false)) {
      const sinceLast = Math.abs(Date.now() - this.checkedAt * 1000);
      if (!this.intact || sinceLast >= DAY_MS - 2 * RECHECK_MS) await this.check();
    }
  }
}
