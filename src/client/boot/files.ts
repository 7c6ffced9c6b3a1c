// The inline script preloads these files and downloads.ts fetches them, so this file imports nothing.

export const CONFIG_FILE = 'config.json';

export function localeFile(language: string): string {
  return `locales/${language}.json`;
}
