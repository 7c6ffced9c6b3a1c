import {
  baseLanguage,
  DEFAULT_LANGUAGE,
  knownLanguage,
  matchLanguage,
  scriptOf,
} from '../locale/language.ts';

/** The code that a file's name ends with: `nl-BE` in "table_nl-be (2).csv". */
export function languageInName(name: string): string | undefined {
  const stem = name.replace(/( \(\d+\))?\.\w+$/, '');
  const endings = Array.from(stem.matchAll(/(?<![a-z])[a-z]/gi), ({ index }) => stem.slice(index));
  return endings
    .filter((ending) => /^[a-z]{2,3}([-_](Latn|Cyrl|Arab|Han[st]))?([-_]([a-z]{2}|\d{3}))?$/i.test(ending))
    .map(knownLanguage)
    .find((code) => code && !isPair(code));
}

/** In `en-ro.xlf`, English is the source and Romanian the target. */
function isPair(code: string): boolean {
  const { language, region } = new Intl.Locale(code);
  return language === 'en' && knownLanguage(region ?? '') !== undefined;
}

/** `de-DE` passes for `de`, and `no` for `nb`, but `pt-PT` does not for `pt-BR`, nor `zh-Hant` for `zh`. */
export function isSameLanguage(one: string, other: string): boolean {
  // Intl replaces the retired codes, such as `iw`, `in`, `mo` and `tl`.
  const [a, b] = [new Intl.Locale(one), new Intl.Locale(other)];
  return (
    matchLanguage(a.baseName, [b.baseName]) !== undefined &&
    scriptOf(one) === scriptOf(other) &&
    (!a.region || !b.region || a.region === b.region)
  );
}

export function isEnglish(language: string): boolean {
  return baseLanguage(language) === DEFAULT_LANGUAGE;
}

/** What a person might call the language, in English and in itself. */
export function languageNames(language: string): string[] {
  const base = baseLanguage(language);
  return ['en', language].flatMap((speaker) => {
    const names = new Intl.DisplayNames(speaker, { type: 'language' });
    return [language, base, ...(base === 'nb' ? ['no'] : [])].flatMap((code) => names.of(code) ?? []);
  });
}
