import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FileError, readTranslations, type Entry, type Texts } from '../l10n/index.ts';
import { knownLanguage } from '../locale/language.ts';
import { about, readWhole } from './locale-disk.ts';

const SHIPPED = fileURLToPath(new URL('../../../locales', import.meta.url));

/** The English that this version of the game was built with. */
export const GAME_ENGLISH = fileOf(SHIPPED, 'en');

export const LANGUAGE_FILE = /^([a-z]{2,3}(?:[-_].+)?)\.json$/i;

export function fileOf(dir: string, language: string): string {
  return join(dir, `${language}.json`);
}

/** Each file that is named like a language, with that name. */
export function languagesIn(dir: string): string[] {
  if (!existsSync(dir))
    throw new FileError(`There is no folder ${dir}. Name the languages' folder with --dir.`);
  const files = about(dir, () => readdirSync(dir));
  return files.flatMap((file) => LANGUAGE_FILE.exec(file)?.[1] ?? []).sort();
}

/** An operator may have reworded the English, so the folder's own comes first. */
export function englishFor(dir: string): Texts {
  return textsIn(existsSync(fileOf(dir, 'en')) ? fileOf(dir, 'en') : GAME_ENGLISH);
}

export function entriesIn(file: string): readonly Entry[] {
  return about(file, () => {
    const bytes = readWhole(file);
    if (!isUtf8(bytes) || bytes.includes(0)) throw new FileError('The game reads only UTF-8. Save it so.');
    return readTranslations(file, bytes, { language: 'en', encoding: 'utf-8' }).entries;
  });
}

/** Refuses a file that could not be written back without losing some of it. */
export function textsIn(file: string): Texts {
  const texts = new Map<string, string>();
  for (const { key, text, unreadable } of entriesIn(file)) {
    const fault = unreadable ?? (texts.has(key) ? 'The key is repeated. Keep one of the two.' : undefined);
    if (fault) throw new FileError(`${file}: ${key}: ${fault}`);
    texts.set(key, text);
  }
  return texts;
}

/** The language as it stands, if it has a file. */
export function currentIn(dir: string, language: string): Texts | undefined {
  const names = existsSync(dir) ? languagesIn(dir) : [];
  if (names.includes(language)) return textsIn(fileOf(dir, language));
  const misnamed = names.find((name) => knownLanguage(name) === language);
  if (misnamed) throw new FileError(`${fileOf(dir, misnamed)}: Rename it to ${language}.json.`);
  return undefined;
}

/** The package's translation, for a folder whose source is the package's English. */
export function shippedFor(dir: string, language: string): Texts | undefined {
  return existsSync(fileOf(dir, 'en')) ? undefined : currentIn(SHIPPED, language);
}
