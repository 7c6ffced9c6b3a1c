import englishFile from '../../../../locales/en.json';
import { validTexts, withEnglishFallback } from '../../../client/i18n/fallback.ts';
import { lookForTranslation } from '../../../client/boot/downloads.ts';
import type { Translation } from '../../../client/i18n/languages.ts';
import { placeholdersOf } from '../../../locale/texts.ts';
import {
  checkLanguage,
  entriesOf,
  FileError,
  mergeTranslations,
  readTranslations,
  textsOf,
  type Finding,
  type MergeOptions,
  type ReadOptions,
  type Texts,
} from '../../../l10n/index.ts';
import { knownLanguage } from '../../../locale/language.ts';
import { languageInName } from '../../../l10n/language.ts';
import { isPseudo, pseudoTexts } from '../pseudo.ts';

export const GAME_FOLDER = '../';
export const ENGLISH = textsOf(englishFile);

/** A language as the table is to show it, with all that the checker says of it. */
export interface Draft extends Translation {
  readonly findings: readonly Finding[];
  /** How many texts a dropped file changes. */
  readonly changed?: number;
}

/** A translator's file, with the flags of `locale import`. */
export interface Dropped extends ReadOptions, Pick<MergeOptions, 'acceptReview' | 'acceptOutdated'> {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export async function draftOf(language: string): Promise<Draft> {
  const texts = isPseudo(language) ? pseudoTexts(ENGLISH, language) : await onSite(language);
  if (!texts)
    throw new FileError(`There is no locales/${language}.json. Drop a file in that language to see it.`);
  return drafted(language, texts, checkLanguage(ENGLISH, language, entriesOf(texts)));
}

/** What importing the file would make of the language. */
export async function draftFrom(file: Dropped): Promise<Draft> {
  const language = knownLanguage(file.language);
  if (!language) throw new FileError(`"${file.language}" is not a language code, such as nl or pt-BR.`);
  const reading = readTranslations(file.name, file.bytes, { ...file, language });
  const current = (await onSite(language)) ?? new Map<string, string>();
  const { texts, changed, leftOut, warnings } = mergeTranslations(reading, {
    ...file,
    english: ENGLISH,
    language,
    current,
  });
  const findings = [
    ...leftOut.map((finding) => ({ ...finding, message: `Left out. ${finding.message}` })),
    ...warnings,
    ...checkLanguage(ENGLISH, language, entriesOf(texts)),
  ];
  const once = findings.filter(
    ({ key, kind }, index) =>
      findings.findIndex((other) => other.key === key && other.kind === kind) === index,
  );
  return { ...drafted(language, texts, once), changed: changed.length };
}

/** The language that a file says it is in, or else the code that its name ends with. */
export function languageOf(name: string, bytes: Uint8Array, otherwise: string): string {
  const guess = languageInName(name) ?? otherwise;
  try {
    const { languages = [] } = readTranslations(name, bytes, { language: guess, ignoreLanguage: true });
    return languages.map(knownLanguage).find(Boolean) ?? guess;
  } catch (error) {
    if (error instanceof FileError) return guess;
    throw error;
  }
}

async function onSite(language: string): Promise<Texts | undefined> {
  const texts = await lookForTranslation(language, GAME_FOLDER);
  return texts && textsOf(texts);
}

function drafted(language: string, texts: Texts, findings: readonly Finding[]): Draft {
  const english = Object.fromEntries(ENGLISH);
  const sound = validTexts(Object.fromEntries(texts), placeholdersOf(english));
  return { language, texts: withEnglishFallback(sound, language, english), findings };
}
