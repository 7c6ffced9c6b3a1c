import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import type { Texts } from '../../locale/texts.ts';
import { FileError, type Entry, type ParsedFile } from '../entry.ts';

/** Reads the syntax tree, since JSON.parse would drop a repeated key in silence. */
export function readJson(json: string): ParsedFile {
  const errors: ParseError[] = [];
  const root = parseTree(json, errors, { disallowComments: true });
  const lineAt = lineCounter(json);
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    const isOpen = cause === 'Close Brace Expected' || !json.trimEnd().endsWith('}');
    const isAtEnd = isOpen && json.slice(error.offset + error.length).trim() === '';
    const hint = isAtEnd ? ' The file seems to be cut short.' : '';
    throw new FileError(`Line ${lineAt(error.offset)} is not valid JSON: ${cause.toLowerCase()}.${hint}`);
  }
  if (root?.type !== 'object') throw new FileError('It must be one JSON object, of keys and their texts.');

  function entriesIn({ children = [] }: Node, prefix: string): Entry[] {
    const groups = new Set<string>();
    return children.flatMap(({ children: [name, value] = [], offset }): Entry[] => {
      const key = prefix + String(name?.value);
      const entry = { key, text: '', place: `line ${lineAt(offset)}` };
      if (value?.type === 'string') return [{ ...entry, text: String(value.value) }];
      if (value?.type === 'null') return [entry];
      if (value?.type !== 'object') return [{ ...entry, unreadable: 'It is not a text. Put it in quotes.' }];
      const hiding = { ...entry, unreadable: 'This group is repeated, and hides the first. Join the two.' };
      const repeated = groups.has(key);
      groups.add(key);
      return [...(repeated ? [hiding] : []), ...entriesIn(value, `${key}.`)];
    });
  }
  return { entries: entriesIn(root, '') };
}

/** Gives the line of each place in a text, for places that are asked about in order. */
function lineCounter(text: string): (offset: number) => number {
  let [line, counted] = [1, 0];
  return (offset) => {
    for (; counted < offset; counted++) if (text[counted] === '\n') line++;
    return line;
  };
}

/** Nested i18next JSON. An object would move keys such as "2" to the front, so the text is built directly. */
export function writeJson(texts: Texts): string {
  return `${objectOf(new Map(Object.entries(texts)), '')}\n`;
}

function objectOf(texts: ReadonlyMap<string, string>, indent: string): string {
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
