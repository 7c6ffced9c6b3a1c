import * as v from 'valibot';
import { baseLanguage, STANDARD_CODE } from '../locale/language.ts';
import { comparePlaceholders, formatPlaceholders, placeholdersIn, type Texts } from '../locale/texts.ts';
import { anyObject, mustBe } from '../validation/check.ts';

const code = mustBe('a language code as its file is named, such as "ro" or "pt-BR"');
export const LanguageCodeSchema = v.pipe(v.string(code), v.regex(STANDARD_CODE, code));

const text = mustBe('some text');

/** `brand.words`: for each language, the operator's own terms for some of its keys. */
export const TermsSchema = v.pipe(
  anyObject,
  v.record(
    LanguageCodeSchema,
    v.pipe(anyObject, v.record(v.string(), v.pipe(v.string(text), v.regex(/\S/, text)))),
  ),
);

/** An operator's own terms for one language. Those for `pt` serve `pt-BR` too, unless it has its own. */
export function termsFor(
  { words = {} }: { readonly words?: v.InferOutput<typeof TermsSchema> },
  language: string,
): Texts {
  return { ...words[baseLanguage(language)], ...words[language] };
}

/** A term must replace a text that exists, and keep its variables: they are the rules' own figures. */
export function faultsInTerms(terms: Texts, language: string, translation: Texts): string[] {
  const texts = new Map(Object.entries(translation));
  return Object.entries(terms).flatMap(([key, term]) => {
    const field = `brand.words.${language}["${key}"]`;
    const replaced = texts.get(key);
    if (replaced === undefined)
      return `${field} replaces no text. Use a key of locales/${language}.json, such as "action.hit".`;
    const wanted = placeholdersIn(replaced).sort();
    const { lost, added } = comparePlaceholders(term, wanted);
    if (lost.length + added.length === 0) return [];
    const variables = wanted.length > 0 ? `the variables ${formatPlaceholders(wanted)}` : 'no variables';
    return `${field} must have ${variables}, as the text that it replaces does.`;
  });
}
