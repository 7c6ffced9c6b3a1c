export const DEFAULT_LANGUAGE = 'en';

/** The first wish that can be met. */
export function chooseLanguage(wishes: readonly (string | null)[], available: readonly string[]): string {
  return wishes.map((wish) => matchLanguage(wish ?? '', available)).find(Boolean) ?? DEFAULT_LANGUAGE;
}

/** Operators send `ro`, `RO`, `ro-RO`, `ro_RO` and `ron` alike. */
export function matchLanguage(wish: string, available: readonly string[]): string | undefined {
  const tag = canonical(wish);
  const kin = available.filter((code) => base(code) === base(tag));
  const sameScript = kin.filter((code) => scriptOf(code) === scriptOf(tag));
  const closest = sameScript.length > 0 ? sameScript : kin;
  return codesFor(wish).find((code) => closest.includes(code)) ?? closest[0];
}

/** What a file for a wish might be named, the closest first: `nl-BE`, then `nl`. */
export function codesFor(wish: string): string[] {
  const tag = canonical(wish);
  if (!/^[a-z]{2,3}(-|$)/.test(tag)) return [];
  const parts = new Intl.Locale(tag).baseName.split('-');
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('-'));
}

function canonical(code: string): string {
  try {
    return Intl.getCanonicalLocales(code.trim().replaceAll('_', '-'))[0] ?? '';
  } catch {
    return '';
  }
}

/** Norwegian goes by both `no` and `nb`. */
function base(tag: string): string {
  return tag.replace(/-.*/, '').replace(/^no$/, 'nb');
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
export function isolated(text: string): string {
  return `\u2068${text}\u2069`;
}
