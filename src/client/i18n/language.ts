export const DEFAULT_LANGUAGE = 'en';

/** The first wish that can be met. */
export function chooseLanguage(wishes: readonly (string | null)[], available: readonly string[]): string {
  return wishes.map((wish) => matchLanguage(wish ?? '', available)).find(Boolean) ?? DEFAULT_LANGUAGE;
}

/** Operators send `ro`, `RO`, `ro-RO`, `ro_RO` and `ron` alike. */
export function matchLanguage(wish: string, available: readonly string[]): string | undefined {
  const tag = canonical(wish);
  return available.find((code) => code === tag) ?? available.find((code) => base(code) === base(tag));
}

function canonical(code: string): string {
  try {
    return Intl.getCanonicalLocales(code.trim().replaceAll('_', '-'))[0] ?? '';
  } catch {
    return '';
  }
}

function base(tag: string): string {
  return tag.replace(/-.*/, '');
}
