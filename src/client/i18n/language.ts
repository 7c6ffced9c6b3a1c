export const DEFAULT_LANGUAGE = 'en';

/** The first wish that can be met. Operators send `ro`, `RO`, `ro-RO`, `ro_RO` and `ron` alike. */
export function chooseLanguage(wishes: readonly (string | null)[], available: readonly string[]): string {
  for (const wish of wishes) {
    const tag = canonical(wish ?? '');
    const match =
      available.find((code) => code === tag) ?? available.find((code) => base(code) === base(tag));
    if (match) return match;
  }
  return DEFAULT_LANGUAGE;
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
