export const SETTINGS_KEY = 'blackjack-table.settings';

/** In a sandboxed frame merely naming a storage throws, and a full one throws on writing. */
export function attempt(use: () => unknown): unknown {
  try {
    return use();
  } catch {
    return null;
  }
}

export function readStored(key: string): unknown {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? 'null'));
}

/** It may do nothing, so whoever stores something keeps it in memory too. */
export function writeStored(key: string, value: object): void {
  attempt(() => localStorage.setItem(key, JSON.stringify(value)));
}
