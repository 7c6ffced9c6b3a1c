/** The names of a text's variables. i18next ignores spaces round a name, and a dash before it. */
export function placeholdersIn(text: string): string[] {
  const names = Array.from(text.matchAll(/\{\{-?([^}]{1,100})\}\}/g), ([, name = '']) => name.trim());
  return [...new Set(names)];
}

export function braced(names: readonly string[]): string {
  return names.map((name) => `{{${name}}}`).join(', ');
}
