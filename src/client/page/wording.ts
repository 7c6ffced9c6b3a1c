import type { ResourceKey } from 'i18next';
import type { Table } from '../../protocol/replies.ts';
import { faultsInTerms, termsFor } from '../../protocol/terms.ts';
import { matchLanguage } from '../i18n/language.ts';
import { createWords, type Words } from '../i18n/words.ts';
import { feltTitles } from '../scene/art/print.ts';
import { loadTranslation } from './downloads.ts';
import { Fault } from './fault.ts';
import { loadFonts } from './fonts.ts';

/** Put here by the build. */
declare const SHIPPED_LANGUAGES: readonly string[];

export function languagesOnOffer(): readonly string[] {
  return SHIPPED_LANGUAGES;
}

/** A language with the operator's own terms in it, once the fonts that it needs have arrived. */
export async function wordsAt(table: Table, language: string, translation: ResourceKey): Promise<Words> {
  const terms = termsFor(table.brand, language);
  const faults = faultsInTerms(terms, language, translation);
  if (faults.length > 0) throw new Fault('config', faults);
  const words = await createWords(language, translation, table.currency, terms);
  await loadFonts(
    JSON.stringify([translation, terms]) + words.money(0),
    Object.values(feltTitles(words)).join(),
  );
  return words;
}

/** Changes language. Of several changes on their way, the last one asked for stands. */
export function languageChanger(
  table: () => Table,
  onWords: (words: Words) => void,
): (wish: string) => Promise<void> {
  let wanted = '';
  return async (wish) => {
    const language = matchLanguage(wish, languagesOnOffer());
    if (!language)
      throw new Error(
        `There is no language ${JSON.stringify(wish)}. Use one of: ${languagesOnOffer().join(', ')}.`,
      );
    wanted = language;
    const words = await wordsAt(table(), language, await loadTranslation(language));
    if (wanted === language) onWords(words);
  };
}
