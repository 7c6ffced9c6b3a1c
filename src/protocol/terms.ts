import type { Brand } from './brand.ts';
import { braced, placeholdersIn } from './placeholders.ts';
import { textsIn } from './translation.ts';

/** An operator's own terms for one language. Those for `pt` serve `pt-BR` too, unless it has its own. */
export function termsFor({ words = {} }: Brand, language: string): Record<string, string> {
  return { ...words[language.replace(/-.*/, '')], ...words[language] };
}

/** A term must replace a text that exists, and keep its variables: they are the rules' own figures. */
export function faultsInTerms(
  terms: Record<string, string>,
  language: string,
  translation: unknown,
): string[] {
  const texts = new Map(Object.entries(textsIn(translation)));
  return Object.entries(terms).flatMap(([key, term]) => {
    const field = `brand.words.${language}["${key}"]`;
    const text = texts.get(key);
    if (text === undefined)
      return `${field} replaces no text. Use a key of locales/${language}.json, such as "action.hit".`;
    const wanted = variablesIn(text);
    return variablesIn(term) === wanted
      ? []
      : `${field} must have ${wanted ? `the variables ${wanted}` : 'no variables'}, as the text that it replaces does.`;
  });
}

function variablesIn(text: string): string {
  return braced(placeholdersIn(text).sort());
}
