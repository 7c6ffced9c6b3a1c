export const CONFIG_FILE = 'config.json';

export function localeFile(language: string): string {
  return `locales/${language}.json`;
}
