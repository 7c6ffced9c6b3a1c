/** A language's texts by their whole keys, such as `action.hit` and `rules.game.shoe_one`. */
export type Texts = Readonly<Record<string, string>>;

/** Flattens a language's file. Whatever is blank or is no text counts as not translated. */
export function flattenTexts(file: unknown): Texts {
  return Object.fromEntries(entriesIn(file, ''));
}

function entriesIn(group: unknown, prefix: string): [string, string][] {
  return Object.entries(typeof group === 'object' ? { ...group } : {}).flatMap(([name, value]) => {
    if (typeof value !== 'string') return entriesIn(value, `${prefix}${name}.`);
    return value.trim() === '' ? [] : [[prefix + name, value]];
  });
}

/** The names of a text's variables. i18next ignores spaces round a name, and a dash before it. */
export function placeholdersIn(text: string): string[] {
  const names = Array.from(text.matchAll(/\{\{-?([^}]{1,100})\}\}/g), ([, name = '']) => name.trim());
  return [...new Set(names)];
}

/** The first thing in a text that a player would see as code: a brace outside a placeholder, or an HTML entity. */
export function strayMarkupIn(text: string): string | undefined {
  return /[{}]+|&(#x?[\da-f]{1,7}|[a-z]{2,10}\d{0,2});/i.exec(text.replace(/\{\{[^{}]+\}\}/g, ' '))?.[0];
}

export function formatPlaceholders(names: readonly string[]): string {
  return names.map((name) => `{{${name}}}`).join(', ');
}

/** The placeholders of each English text, by its key. */
export type Placeholders = Readonly<Record<string, readonly string[]>>;

export function placeholdersOf(english: Texts): Placeholders {
  return Object.fromEntries(Object.entries(english).map(([key, text]) => [key, placeholdersIn(text)]));
}

/** A text that has lost or gained a placeholder could misstate a payout or an amount. */
export function comparePlaceholders(
  text: string,
  wanted: readonly string[],
): { lost: string[]; added: string[] } {
  const given = placeholdersIn(text);
  return {
    lost: wanted.filter((name) => !given.includes(name)),
    added: given.filter((name) => !wanted.includes(name)),
  };
}

/** The texts that must not reach a player. Any plural form but `_other` may spell its count out. */
export function keysWithChangedPlaceholders(texts: Texts, english: Placeholders): string[] {
  const wantedFor = new Map(Object.entries(english));
  return Object.entries(texts).flatMap(([key, text]) => {
    const general = key.replace(/_(zero|one|two|few|many)$/, '_other');
    const wanted = wantedFor.get(general);
    if (!wanted) return [];
    const { lost, added } = comparePlaceholders(text, wanted);
    return added.length > 0 || lost.some((name) => name !== 'count' || general === key) ? key : [];
  });
}
