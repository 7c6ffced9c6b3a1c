import type { Table } from '../../config/table.ts';
import { faultsInTerms, termsFor } from '../../config/languages.ts';
import { createWords, type Words } from '../i18n/words.ts';
import { separateLetters } from '../scene/art/curved-text.ts';
import { feltTitles } from '../scene/art/felt-text.ts';
import { Fault } from './fault.ts';
import { loadFonts } from './fonts.ts';
import type { Languages, Translation } from './languages.ts';

/** A language with the operator's own terms in it, once the fonts that it needs have arrived. */
export async function wordsAt(table: Table, { language, texts }: Translation): Promise<Words> {
  const terms = termsFor(table.brand, language);
  const faults = faultsInTerms(terms, language, texts);
  if (faults.length > 0) throw new Fault('config', faults);
  const words = await createWords(language, texts, table.currency, terms);
  await loadFonts(
    JSON.stringify([texts, terms]) + words.money(0),
    Object.values(feltTitles(words)).filter(separateLetters).join(),
  );
  return words;
}

interface Listeners {
  readonly onWords: (words: Words) => void;
  /** With the cause, in English. */
  readonly onFailure: (message: string) => void;
}

/** Changes language, and says whether it did. Of several changes on their way, the last one asked for stands. */
export function languageChanger(
  languages: Languages,
  table: () => Table,
  { onWords, onFailure }: Listeners,
): (wish: string) => Promise<boolean> {
  let [asked, shown] = [0, 0];
  return async (wish) => {
    const turn = ++asked;
    try {
      const translation = await languages.find(wish);
      if (!translation)
        throw new Error(
          `There is no language ${JSON.stringify(wish)}. Use one of: ${languages.known.join(', ')}.`,
        );
      const words = await wordsAt(table(), translation);
      if (turn < shown) return false;
      shown = turn;
      onWords(words);
      return true;
    } catch (error) {
      onFailure(error instanceof Error ? error.message : '');
      return false;
    }
  };
}
