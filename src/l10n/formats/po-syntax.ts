import { FileError } from '../entry.ts';

export interface Message {
  readonly line: number;
  readonly fuzzy: boolean;
  /** By keyword: msgctxt, msgid, msgid_plural, msgstr, msgstr[0] and so on. */
  readonly fields: Map<string, string>;
}

const LINE = /^(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*"(.*)"$/s;
const ESCAPES = new Map(
  Object.entries({ n: '\n', r: '\r', t: '\t', a: '\x07', b: '\b', f: '\f', v: '\v', '"': '"', '\\': '\\' }),
);
const LETTERS = new Map([...ESCAPES].map(([letter, sign]) => [sign, letter]));

/** gettext-parser needs Node's streams, and this must run in a browser too. */
export function parseMessages(po: string): Message[] {
  const messages: Message[] = [];
  let [fuzzy, field] = [false, ''];
  for (const [index, untrimmed] of po.split('\n').entries()) {
    const [line, text] = [index + 1, untrimmed.trim()];
    if (/^#,.*\bfuzzy\b/.test(text)) fuzzy = true;
    // An obsolete entry takes its flags with it.
    if (text.startsWith('#~')) fuzzy = false;
    if (text === '' || text.startsWith('#')) continue;
    const [, keyword, content] = LINE.exec(text) ?? [];
    if (keyword === 'msgctxt' || (keyword === 'msgid' && field !== 'msgctxt')) {
      messages.push({ line, fuzzy, fields: new Map() });
      fuzzy = false;
    }
    const fields = messages.at(-1)?.fields;
    if (content === undefined || !fields || (keyword && fields.has(keyword))) throw notPo(line, text);
    field = keyword ?? field;
    fields.set(field, (fields.get(field) ?? '') + unquoted(content, line));
  }
  const last = messages.at(-1);
  if (last && !field.startsWith('msgstr')) {
    throw new FileError(`The entry at line ${last.line} has no msgstr: the file is cut short.`);
  }
  return messages;
}

function unquoted(content: string, line: number): string {
  return content.replace(/\\([0-7]{1,3}|x[\da-f]{1,2}|.?)|"/gis, (whole, code: string | undefined = '') => {
    const byte = code.startsWith('x') ? parseInt(code.slice(1), 16) : parseInt(code, 8);
    const sign = byte < 0x80 ? String.fromCharCode(byte) : ESCAPES.get(code);
    if (sign !== undefined) return sign;
    throw new FileError(
      `Line ${line} has a stray ${whole} in its text. Write \\" for a quote and \\\\ for a backslash.`,
    );
  });
}

function notPo(line: number, text: string): FileError {
  return new FileError(
    `Line ${line} is not valid PO: ${text.slice(0, 60)}. Each text needs a keyword, such as msgstr, and both its quotes.`,
  );
}

export function quoted(text: string): string {
  const escape = (sign: string): string =>
    LETTERS.get(sign) ?? sign.charCodeAt(0).toString(8).padStart(3, '0');
  return `"${text.replace(/["\\]|(?=\p{ASCII})\p{Cc}/gu, (sign) => `\\${escape(sign)}`)}"`;
}
