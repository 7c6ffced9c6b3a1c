// The inline script reads the stored language too, so this file imports nothing.

export const SETTINGS_KEY = 'blackjack-table.settings';

/** In a sandboxed frame merely naming a storage throws, and a full one throws on writing. */
export function tryStorage<Result>(use: () => Result): Result | null {
  try {
    return use();
  } catch {
    return null;
  }
}

export function readStored(key: string): unknown {
  return tryStorage((): unknown => JSON.parse(localStorage.getItem(key) ?? 'null'));
}

/** It may do nothing, so whoever stores something keeps it in memory too. */
export function writeStored(key: string, value: object): void {
  tryStorage(() => localStorage.setItem(key, JSON.stringify(value)));
}

/**
 * The language that the player chose, if it still stands. Most operators send `lang` at every launch, so it
 * cannot always win; but a new `lang` means that the player has since changed language on the operator's site.
 */
export function rememberedLanguage(
  { language, launchLanguage }: { readonly language?: unknown; readonly launchLanguage?: unknown },
  lang: string,
): string {
  return typeof language === 'string' && (lang === '' || lang === launchLanguage) ? language : '';
}

/** The tab's history entry outlasts a reload even where storage is blocked, though not in a sandboxed frame. */
export function readFromTab(key: string): unknown {
  return tryStorage(() => (history.state as Record<string, unknown> | null)?.[key]);
}

export function writeToTab(key: string, value: object): void {
  tryStorage(() => history.replaceState({ ...(history.state as object | null), [key]: value }, ''));
}

/** What lasts as long as the tab. Its history entry serves where storage is blocked. */
export function readForTab(key: string): unknown {
  return tryStorage((): unknown => JSON.parse(sessionStorage.getItem(key) ?? 'null')) ?? readFromTab(key);
}

export function keepForTab(key: string, value: object): void {
  tryStorage(() => sessionStorage.setItem(key, JSON.stringify(value)));
  writeToTab(key, value);
}
