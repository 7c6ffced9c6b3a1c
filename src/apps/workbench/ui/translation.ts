import englishFile from '../../../../locales/en.json';
import { lookForTranslation } from '../../../client/boot/downloads.ts';
import type { Translation } from '../../../client/i18n/languages.ts';
import { checkTexts } from '../../../l10n/check.ts';
import { FileError, type Finding, type ReadOptions } from '../../../l10n/entry.ts';
import { MAX_BYTES, readTranslations } from '../../../l10n/files.ts';
import { isSameLanguage, languageInName } from '../../../l10n/language.ts';
import { mergeTranslations, type MergeOptions } from '../../../l10n/merge.ts';
import { knownLanguage, matchLanguage } from '../../../locale/language.ts';
import { mergeLayers } from '../../../locale/layers.ts';
import { flattenTexts, placeholdersOf, type Texts } from '../../../locale/texts.ts';
import { isPseudo, pseudoTexts } from '../pseudo.ts';

export const GAME_FOLDER = '../';
export const ENGLISH = flattenTexts(englishFile);

/** A language as the table is to show it, with all that the checker says of it. */
export interface CheckedTranslation extends Translation {
  readonly findings: readonly Finding[];
  /** How many texts a dropped file changes. */
  readonly changed?: number;
}

/** A translator's file, with the flags of `locale import`. */
export interface DroppedFile extends ReadOptions, Pick<MergeOptions, 'acceptReview' | 'acceptOutdated'> {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export async function loadTranslation(language: string): Promise<CheckedTranslation> {
  const texts = isPseudo(language)
    ? pseudoTexts(ENGLISH, language)
    : await lookForTranslation(language, GAME_FOLDER);
  if (!texts)
    throw new FileError(`There is no locales/${language}.json. Drop a file in that language to see it.`);
  return withFindings(language, texts, checkTexts(ENGLISH, language, texts));
}

/** What importing the file would make of the language. */
export async function previewImport(file: DroppedFile): Promise<CheckedTranslation> {
  const language = knownLanguage(file.language);
  if (!language) throw new FileError(`"${file.language}" is not a language code, such as nl or pt-BR.`);
  const parsed = await readTranslations(file.name, file.bytes, { ...file, language });
  const current = (await lookForTranslation(language, GAME_FOLDER)) ?? {};
  const options = { ...file, english: ENGLISH, language, current };
  const { texts, changed, leftOut, warnings } = mergeTranslations(parsed, options);
  const findings = [
    ...leftOut.map((finding) => ({ ...finding, message: `Left out. ${finding.message}` })),
    ...warnings,
    ...checkTexts(ENGLISH, language, texts),
  ];
  const unique = findings.filter(
    ({ key, kind }, index) =>
      findings.findIndex((other) => other.key === key && other.kind === kind) === index,
  );
  return { ...withFindings(language, texts, unique), changed: changed.length };
}

/** Its language is the site's own, if it is in one of `languages`. */
export async function readFile(file: File, languages: readonly string[], lang: string): Promise<DroppedFile> {
  // One byte over the limit is enough for the reader to refuse it.
  const bytes = new Uint8Array(await file.slice(0, MAX_BYTES + 1).arrayBuffer());
  const declared = await guessLanguage(file.name, bytes, isPseudo(lang) ? 'en' : lang);
  const known = matchLanguage(declared, languages);
  return { name: file.name, bytes, language: known && isSameLanguage(known, declared) ? known : declared };
}

/** The language that a file says it is in, or else the code that its name ends with. */
async function guessLanguage(name: string, bytes: Uint8Array, otherwise: string): Promise<string> {
  const guess = languageInName(name) ?? otherwise;
  try {
    const { languages = [] } = await readTranslations(name, bytes, { language: guess, ignoreLanguage: true });
    return languages.map(knownLanguage).find(Boolean) ?? guess;
  } catch (error) {
    if (error instanceof FileError) return guess;
    throw error;
  }
}

function withFindings(language: string, texts: Texts, findings: readonly Finding[]): CheckedTranslation {
  const layers = [
    { language, texts },
    { language: 'en', texts: ENGLISH },
  ];
  return { language, texts: mergeLayers(language, layers, placeholdersOf(ENGLISH)).texts, findings };
}
