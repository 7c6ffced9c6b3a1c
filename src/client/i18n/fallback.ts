import { bidiIsolate, directionOf } from '../../locale/language.ts';
import { keysWithChangedPlaceholders, type Placeholders, type Texts } from '../../locale/texts.ts';

/** Without the texts that have lost a letter or changed a placeholder: nothing checks a file on a static host. */
export function validTexts(texts: Texts, english: Placeholders): Texts {
  const changed = keysWithChangedPlaceholders(texts, english);
  return Object.fromEntries(
    Object.entries(texts).filter(([key, text]) => !changed.includes(key) && !text.includes('\ufffd')),
  );
}

/** The keys that a language lacks, with a plural in each of the language's own forms. */
export function missingKeys(texts: Texts, language: string, englishKeys: readonly string[]): string[] {
  const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
  return englishKeys
    .filter((key) => !key.endsWith('_one'))
    .flatMap((key) => (key.endsWith('_other') ? forms.map((form) => key.replace(/other$/, form)) : key))
    .filter((key) => !(key in texts));
}

export function withEnglishFallback(texts: Texts, language: string, english: Texts): Texts {
  const borrowed = missingKeys(texts, language, Object.keys(english)).map((key): [string, string] => {
    const text = english[key] ?? english[key.replace(/_[a-z]+$/, '_other')] ?? '';
    return [key, directionOf(language) === 'rtl' ? bidiIsolate(text) : text];
  });
  return { ...Object.fromEntries(borrowed), ...texts };
}
