import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { FileError, type Entry, type Reading } from '../entry.ts';

/** Reads the syntax tree, since JSON.parse would drop a repeated key in silence. */
export function readJson(json: string): Reading {
  const errors: ParseError[] = [];
  const root = parseTree(json, errors, { disallowComments: true });
  const lineAt = lineCounter(json);
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    throw new FileError(`Line ${lineAt(error.offset)} is not valid JSON: ${cause.toLowerCase()}.`);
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
