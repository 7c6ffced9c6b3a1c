import type { Texts } from './texts.ts';

/** The names of a text's variables. i18next ignores spaces round a name, and a dash before it. */
export function placeholdersIn(text: string): string[] {
  const names = Array.from(text.matchAll(/\{\{-?([^}]{1,100})\}\}/g), ([, name = '']) => name.trim());
  return [...new Set(names)];
}

export function braced(names: readonly string[]): string {
  return names.map((name) => `{{${name}}}`).join(', ');
}

/** The placeholders of each English text, by its key. */
export type Placeholders = Readonly<Record<string, readonly string[]>>;

export function placeholdersOf(english: Texts): Placeholders {
  return Object.fromEntries(Object.entries(english).map(([key, text]) => [key, placeholdersIn(text)]));
}

/** The keys whose text has lost or gained a placeholder, and so could misstate a payout or an amount. */
export function withChangedPlaceholders(texts: Texts, english: Placeholders): string[] {
  const wantedFor = new Map(Object.entries(english));
  return Object.entries(texts).flatMap(([key, text]) => {
    const general = key.replace(/_(zero|one|two|few|many)$/, '_other');
    const wanted = wantedFor.get(general);
    // A form for one number may spell it out.
    const given = new Set([...placeholdersIn(text), ...(general === key ? [] : ['count'])]);
    return wanted && (given.size !== wanted.length || wanted.some((name) => !given.has(name))) ? key : [];
  });
}
