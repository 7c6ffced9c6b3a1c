/** A language's texts by their whole keys, such as `action.hit`. */
export type Texts = Readonly<Record<string, string>>;

/** Flattens a language's file. Whatever is blank or is no text counts as not translated. */
export function textsIn(file: unknown): Texts {
  return Object.fromEntries(entriesIn(file, ''));
}

function entriesIn(group: unknown, prefix: string): [string, string][] {
  return Object.entries(typeof group === 'object' ? { ...group } : {}).flatMap(([name, value]) => {
    if (typeof value !== 'string') return entriesIn(value, `${prefix}${name}.`);
    return value.trim() === '' ? [] : [[prefix + name, value]];
  });
}
