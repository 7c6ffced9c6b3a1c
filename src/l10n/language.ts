/** The standard form of a code such as `pt_br`, if it names a language whose plural rules are known. */
export function languageCode(code: string): string | undefined {
  try {
    const [known] = Intl.PluralRules.supportedLocalesOf(code.trim().replaceAll('_', '-'));
    return known && new Intl.Locale(known).baseName;
  } catch {
    return undefined;
  }
}

export function baseOf(language: string): string {
  return new Intl.Locale(language).language;
}

/** `de-DE` passes for `de`, but `pt-PT` does not for `pt-BR`, nor `zh-Hant` for `zh`. */
export function isSameLanguage(one: string, other: string): boolean {
  const [a, b] = [new Intl.Locale(one), new Intl.Locale(other)];
  return (
    a.language === b.language &&
    a.maximize().script === b.maximize().script &&
    (!a.region || !b.region || a.region === b.region)
  );
}

/** What a person might call the language, in English and in itself. */
export function namesOf(language: string): string[] {
  return ['en', language].flatMap((speaker) => {
    const names = new Intl.DisplayNames(speaker, { type: 'language' });
    return [language, baseOf(language)].flatMap((code) => names.of(code) ?? []);
  });
}
