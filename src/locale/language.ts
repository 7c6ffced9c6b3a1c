export const DEFAULT_LANGUAGE = 'en';

/** How a code is written in a file's name and in the configuration: `ro`, `pt-BR`, `zh-Hant`. */
export const STANDARD_CODE = /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-\d{3})?$/;

/** The standard form of a language code. Operators send `ro`, `RO`, `ro-RO`, `ro_RO` and `ron` alike. */
export function parseLanguage(code: string): string | undefined {
  try {
    const { baseName } = new Intl.Locale(code.trim().replaceAll('_', '-'));
    return /^[a-z]{2,3}(-|$)/.test(baseName) ? baseName : undefined;
  } catch {
    return undefined;
  }
}

/** The same, for a language that the game can be translated into: one whose plural rules are known. */
export function knownLanguage(code: string): string | undefined {
  return Intl.PluralRules.supportedLocalesOf(parseLanguage(code))[0];
}

/** `pt` for `pt-BR`. */
export function baseLanguage(language: string): string {
  return language.replace(/-.*/, '');
}

/** The first wanted language that is available, or else the default. */
export function chooseLanguage(wanted: readonly (string | null)[], available: readonly string[]): string {
  return wanted.map((code) => matchLanguage(code ?? '', available)).find(Boolean) ?? DEFAULT_LANGUAGE;
}

/** The available language that is closest to a code: the same language, and the same script if there is one. */
export function matchLanguage(wanted: string, available: readonly string[]): string | undefined {
  const candidates = candidateCodes(wanted);
  const [language] = candidates;
  if (!language) return undefined;
  // Norwegian goes by both `no` and `nb`.
  const base = (code: string): string => baseLanguage(code).replace(/^no$/, 'nb');
  const related = available.filter((code) => base(code) === base(language));
  const sameScript = related.filter((code) => scriptOf(code) === scriptOf(language));
  const closest = sameScript.length > 0 ? sameScript : related;
  return candidates.find((code) => closest.includes(code)) ?? closest[0];
}

/** What the file for a code might be named, the closest first: `nl-BE`, then `nl`. */
export function candidateCodes(wanted: string): string[] {
  const parts = parseLanguage(wanted)?.split('-') ?? [];
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('-'));
}

/**
 * The locale that amounts and dates are written in, for words in `language`. A region that the operator gave
 * holds for any language in the same script. The browser's counts only for its own language, since many
 * players leave their browser in American English.
 */
export function regionalLocale(language: string, given: string, browser: readonly string[]): string {
  const related = browser.filter((code) => baseLanguage(code) === baseLanguage(language));
  const fits = (code?: string): boolean =>
    code !== undefined && hasRegion(code) && scriptOf(code) === scriptOf(language);
  return [given, ...related].map(knownLanguage).find(fits) ?? language;
}

export function hasRegion(code: string): boolean {
  return /-([A-Z]{2}|\d{3})\b/.test(parseLanguage(code) ?? '');
}

export function scriptOf(language: string): string {
  return new Intl.Locale(language).maximize().script ?? '';
}

export type Direction = 'ltr' | 'rtl';

const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Thaa', 'Syrc', 'Nkoo', 'Adlm', 'Rohg'];

export function directionOf(language: string): Direction {
  return RIGHT_TO_LEFT_SCRIPTS.includes(scriptOf(language)) ? 'rtl' : 'ltr';
}

/** A total such as "7 / 17" keeps its order in any language. */
export function directionOfText(text: string): Direction {
  return /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? 'rtl' : 'ltr';
}

/** Keeps an amount or a ratio in its own order, whatever stands beside it. */
export function bidiIsolate(text: string): string {
  return `\u2068${text}\u2069`;
}
