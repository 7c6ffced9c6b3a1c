import * as v from 'valibot';
import { anyObject, languageTag, mustBe, strictObject, webAddress } from '../validation/check.ts';
import { braced, placeholdersIn } from '../locale/placeholders.ts';
import { textsIn } from '../locale/texts.ts';

export const THEMES = ['emerald', 'sapphire', 'ruby'] as const;
export const ThemeSchema = v.picklist(THEMES, mustBe(`one of ${THEMES.join(', ')}`));

const hex = mustBe('a colour of six hexadecimal digits, such as "#147452"');
const colour = v.optional(v.pipe(v.string(hex), v.regex(/^#[0-9a-fA-F]{6}$/, hex)));

const image = mustBe('an http or https address, a path such as "logo.svg", or a data:image/ address');
const IMAGE_ADDRESS = /^(?:https?:\/\/[\w.-]+(?::\d+)?\/\S+|data:image\/.+|\/?[\w.-][^:\\]*)$/;

const text = mustBe('some text');

export const BRAND = {
  theme: v.optional(ThemeSchema),
  felt: colour,
  rail: colour,
  accent: colour,
  cardBack: colour,
  logo: v.optional(v.pipe(v.string(image), v.regex(IMAGE_ADDRESS, image))),
  /** For each language, a text for some of its keys. */
  words: v.optional(
    v.pipe(
      anyObject,
      v.record(
        languageTag,
        v.pipe(anyObject, v.record(v.string(), v.pipe(v.string(text), v.regex(/\S/, text)))),
      ),
    ),
  ),
};

export const BrandSchema = strictObject(BRAND);
export type Brand = v.InferOutput<typeof BrandSchema>;
export type Theme = (typeof THEMES)[number];

export const SAFETY_LINKS = ['selfTest', 'limits', 'selfExclusion'] as const;

const link = v.optional(webAddress);
export const LINKS = { lobby: link, deposit: link, selfTest: link, limits: link, selfExclusion: link };
export const LinksSchema = strictObject(LINKS);
export type Links = v.InferOutput<typeof LinksSchema>;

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
