import { basename, dirname, resolve } from 'node:path';
import type { XliffVersion } from '../l10n/formats/xliff-write.ts';
import {
  checkLanguage,
  entriesOf,
  FileError,
  jsonOf,
  mergeTranslations,
  readTranslations,
  unitsOf,
  writeTranslations,
  type Finding,
  type MergeOptions,
  type ReadOptions,
  type Texts,
} from '../l10n/index.ts';
import { knownLanguage } from '../locale/language.ts';
import { about, readWhole, writeWhole } from './locale-disk.ts';
import {
  currentIn,
  englishFor,
  entriesIn,
  fileOf,
  GAME_ENGLISH,
  LANGUAGE_FILE,
  languagesIn,
  shippedFor,
  textsIn,
} from './locale-folder.ts';
import { counted, printable } from './output.ts';

export interface FolderOptions {
  readonly dir: string;
}

export interface ExportOptions extends FolderOptions {
  readonly xliff: XliffVersion;
}

export interface ImportOptions
  extends
    FolderOptions,
    Omit<ReadOptions, 'language'>,
    Pick<MergeOptions, 'acceptReview' | 'acceptOutdated'> {
  readonly strict?: boolean;
}

export function exportLanguage(language: string, file: string, { dir, xliff }: ExportOptions): void {
  if (resolve(dirname(file)) === resolve(dir) && LANGUAGE_FILE.test(basename(file))) {
    throw new FileError(`${file} would take the place of a language. Export to another folder.`);
  }
  const [english, current] = [englishFor(dir), currentIn(dir, language) ?? shippedFor(dir, language)];
  const options = { english, language, current: current ?? new Map<string, string>(), xliff };
  about(file, () => writeWhole(file, writeTranslations(file, options)));
  const left = `${counted(untranslated(english, language, options.current), 'text')} to translate`;
  console.log(`Wrote ${file}, with ${left}.${current ? '' : ` ${language} is new to ${dir}.`}`);
}

export function importLanguage(language: string, file: string, options: ImportOptions): void {
  const { dir, strict } = options;
  const [english, current, target] = [englishFor(dir), currentIn(dir, language), fileOf(dir, language)];
  const reading = about(file, () => readTranslations(file, readWhole(file), { ...options, language }));
  const { texts, changed, leftOut, warnings } = mergeTranslations(reading, {
    ...options,
    english,
    language,
    // A folder's English is the source of its other languages, so it starts whole.
    current: current ?? (language === 'en' ? english : new Map()),
  });
  for (const finding of leftOut) console.error(lineOf(file, finding, 'Left out. '));
  for (const finding of warnings) console.error(lineOf(file, finding));
  const units = unitsOf(english, language);
  if (!reading.entries.some(({ key }) => units.has(key))) {
    throw new FileError(
      `${file} holds none of the game's keys, so nothing was changed. Start from an export.`,
    );
  }
  const refused = counted(leftOut.length, 'entry', 'entries');
  if (strict && leftOut.length > 0)
    throw new FileError(`${refused} would be left out, so nothing was changed.`);
  if (!current || changed.length > 0) about(target, () => writeWhole(target, jsonOf(texts)));
  console.log(
    `${target}: ${counted(changed.length, 'text')} ${current ? 'changed' : 'in a new file'}, ${refused} left out, ` +
      `${counted(untranslated(english, language, texts), 'text')} still to translate.`,
  );
}

/** Prints a line for each fault. True if there is none. */
export function checkLanguages({ dir }: FolderOptions): boolean {
  const names = languagesIn(dir);
  if (names.length === 0)
    throw new FileError(`${dir} holds no LANG.json file. Name the right folder with --dir.`);
  // Where the English itself is broken, that one fault comes back for every language.
  const faults = new Set(names.flatMap((name) => faultsOf(dir, name)));
  for (const fault of faults) console.log(fault);
  console.log(
    `${faults.size === 0 ? 'No faults' : counted(faults.size, 'fault')} in ${counted(names.length, 'language')}.`,
  );
  return faults.size === 0;
}

function faultsOf(dir: string, name: string): string[] {
  const [file, language] = [fileOf(dir, name), knownLanguage(name)];
  if (language !== name) {
    const fix = language ? `Rename it to ${language}.json.` : 'Name it by the code of a known language.';
    return [printable(`${file}: The game will not find it. ${fix}`)];
  }
  try {
    const english = language === 'en' ? textsIn(GAME_ENGLISH) : englishFor(dir);
    return checkLanguage(english, language, entriesIn(file)).map((finding) => lineOf(file, finding));
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return [printable(error.message)];
  }
}

function untranslated(english: Texts, language: string, texts: Texts): number {
  const findings = checkLanguage(english, language, entriesOf(texts));
  return findings.filter(({ kind }) => ['missing', 'empty', 'plural-form'].includes(kind)).length;
}

function lineOf(file: string, { place, key, message }: Finding, verdict = ''): string {
  return printable(`${file}${place ? `, ${place}` : ''}: ${key && `${key}: `}${verdict}${message}`);
}
