import type { Entry, Texts } from './entry.ts';

interface Tree {
  readonly [name: string]: string | Tree;
}

/** Flattens a language as i18next holds it. */
export function textsOf(tree: Tree, prefix = ''): Texts {
  return new Map(
    Object.entries(tree).flatMap(([name, value]) =>
      typeof value === 'string'
        ? [[prefix + name, value] as const]
        : [...textsOf(value, `${prefix}${name}.`)],
    ),
  );
}

export function entriesOf(texts: Texts): Entry[] {
  return Array.from(texts, ([key, text]) => ({ key, text }));
}

/** Nested i18next JSON. An object would move keys such as "2" to the front, so the text is built directly. */
export function jsonOf(texts: Texts): string {
  return `${objectOf(texts, '')}\n`;
}

function objectOf(texts: Texts, indent: string): string {
  const members = new Map<string, string | Map<string, string>>();
  for (const [key, text] of texts) {
    const [name = '', ...rest] = key.split('.');
    const group = members.get(name) ?? new Map<string, string>();
    // A name cannot be both a text and a group, so there the key stays whole.
    if (texts.has(name) || typeof group === 'string') members.set(key, text);
    else members.set(name, group.set(rest.join('.'), text));
  }
  const inner = `${indent}  `;
  const lines = Array.from(members, ([name, value]) => {
    const json = typeof value === 'string' ? JSON.stringify(value) : objectOf(value, inner);
    return `${inner}${JSON.stringify(name)}: ${json}`;
  });
  return lines.length === 0 ? '{}' : `{\n${lines.join(',\n')}\n${indent}}`;
}
