import { FileError, type Entry, type ParsedFile, type ReadOptions } from '../entry.ts';
import {
  bareKey,
  commentLines,
  isGameKey,
  samplesText,
  type PluralForm,
  type TranslatedUnit,
} from '../units.ts';
import { pluralFormsHeader, sharedSlotFault, slotsOf } from './po-plurals.ts';

interface Message {
  readonly line: number;
  readonly fuzzy: boolean;
  /** From its `#:` comments. */
  readonly references: readonly string[];
  /** By keyword: msgctxt, msgid, msgid_plural, msgstr, msgstr[0] and so on. */
  readonly fields: Map<string, string>;
}

const LINE = /^(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*"(.*)"$/s;
const ESCAPES = new Map(
  Object.entries({ n: '\n', r: '\r', t: '\t', a: '\x07', b: '\b', f: '\f', v: '\v', '"': '"', '\\': '\\' }),
);
const LETTERS = new Map([...ESCAPES].map(([letter, sign]) => [sign, letter]));

const NOT_PLURAL = 'It has a numbered msgstr, but no msgid_plural. Write msgstr with no number.';

export const PO_CHARSET = /Content-Type:[^\n]*charset=([\w-]+)/i;

export function readPo(po: string, { language }: ReadOptions): ParsedFile {
  const messages = parseMessages(po);
  const isHeader = ({ fields }: Message): boolean => fields.get('msgid') === '' && !fields.has('msgctxt');
  const header = readHeader(messages.find(isHeader)?.fields.get('msgstr') ?? '', language);

  function entriesOf({ line, fuzzy, references, fields }: Message): Entry[] {
    const [context, id = '', plural] = ['msgctxt', 'msgid', 'msgid_plural'].map((name) => fields.get(name));
    // xliff2po keeps the key as a reference, and gives a context only to equal texts.
    const key = [context ?? id, ...references].map(bareKey).find(isGameKey) ?? context ?? id;
    const entry = (english: string): Omit<Entry, 'key' | 'text'> => ({
      place: `line ${line}`,
      forReview: fuzzy,
      // Where the msgid is the key, the file holds no English.
      english: context === undefined && key === bareKey(id) ? undefined : english,
    });
    const given = [...fields].filter(([name]) => name.startsWith('msgstr'));
    if (plural === undefined) {
      const unreadable = given.some(([name]) => name !== 'msgstr') ? NOT_PLURAL : undefined;
      return [{ ...entry(id), key, text: fields.get('msgstr') ?? '', unreadable }];
    }
    const { slots, unreadable } = header.slotsFor(given.map(([, text]) => text));
    return Array.from(slots, ([form, slot]) => ({
      ...entry(form === 'one' ? id : plural),
      key: `${key}_${form}`,
      text: fields.get(`msgstr[${slot}]`) ?? '',
      unreadable,
    }));
  }

  return {
    entries: messages.filter((message) => !isHeader(message)).flatMap(entriesOf),
    languages: header.languages,
    end: endOf(po),
  };
}

export interface PoHeader {
  readonly languages: readonly string[];
  /** Which of a plural's texts each form takes, and why they cannot be trusted. */
  readonly slotsFor: (texts: readonly string[]) => {
    slots: ReadonlyMap<PluralForm, number>;
    unreadable: string | undefined;
  };
}

/** XLIFF that was made from a PO file has such a header too. */
export function readHeader(headers: string, language: string): PoHeader {
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}: *(\\S.*)`, 'im').exec(headers)?.[1];
  // A POSIX locale, such as sr_RS.UTF-8@latin.
  const declared = field('Language')
    ?.replace(/^([a-z]+)(.*)@latin$/, '$1_Latn$2')
    .replace(/[.@].*/, '');
  let plurals: ReturnType<typeof slotsOf> | undefined;
  return {
    languages: declared === undefined ? [] : [declared],
    slotsFor(texts) {
      const { count, slots } = (plurals ??= slotsOf(
        field('Plural-Forms') ?? pluralFormsHeader(language),
        language,
      ));
      const miscounted = `It has ${texts.length} plural forms where ${count} are expected. Make it agree with the Plural-Forms header.`;
      const fault = texts.length === count ? sharedSlotFault(slots, language) : miscounted;
      return { slots, unreadable: texts.every((text) => text === '') ? undefined : fault };
    },
  };
}

/** A file must not end in the comments of an entry. One that ends in a wrapped text may have lost lines of it. */
function endOf(po: string): ParsedFile['end'] {
  const lines = po.trimEnd().split('\n');
  const [last = '', place] = [lines.at(-1)?.trim(), `the entry at line ${lines.length}`];
  if (/^#([.:,|]|$)/.test(last)) return { place, isCut: true };
  return last.startsWith('"') && !po.endsWith('\n\n') ? { place, isCut: false } : undefined;
}

/** gettext-parser needs Node's streams, and this must run in a browser too. */
function parseMessages(po: string): Message[] {
  const messages: Message[] = [];
  let [fuzzy, field] = [false, ''];
  let references: string[] = [];
  const lines = po.split('\n');
  for (const [index, untrimmed] of lines.entries()) {
    const [line, text] = [index + 1, untrimmed.trim()];
    if (/^#,.*\bfuzzy\b/.test(text)) fuzzy = true;
    if (text.startsWith('#:')) references.push(...text.split(/\s+/).slice(1, 10));
    // An obsolete entry takes its comments with it.
    if (text.startsWith('#~')) [fuzzy, references] = [false, []];
    if (text === '' || text.startsWith('#')) continue;
    // A last line that ends in an escaped quote has lost its closing one.
    const isOpen = line === lines.length && /[^\\]\\"$/.test(text);
    const [, keyword, content] = (isOpen ? null : LINE.exec(text)) ?? [];
    if (keyword === 'msgctxt' || (keyword === 'msgid' && field !== 'msgctxt')) {
      messages.push({ line, fuzzy, references, fields: new Map() });
      [fuzzy, references] = [false, []];
    }
    const fields = messages.at(-1)?.fields;
    if (content === undefined || !fields || (keyword && fields.has(keyword))) {
      const hint = line === lines.length ? ' The file may be cut short.' : '';
      throw new FileError(
        `Line ${line} is not valid PO: ${text.slice(0, 60)}. Each text needs a keyword, such as msgstr, and both its quotes.${hint}`,
      );
    }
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

function quoted(text: string): string {
  const escape = (sign: string): string =>
    LETTERS.get(sign) ?? sign.charCodeAt(0).toString(8).padStart(3, '0');
  return `"${text.replace(/["\\]|(?=\p{ASCII})\p{Cc}/gu, (sign) => `\\${escape(sign)}`)}"`;
}

/** The key is the context, so that equal English in two places can be translated in two ways. */
export function writePo(units: readonly TranslatedUnit[], language: string): string {
  const headers = [
    'Project-Id-Version: blackjack-table',
    `Language: ${language.replaceAll('-', '_')}`,
    'MIME-Version: 1.0',
    'Content-Type: text/plain; charset=UTF-8',
    'Content-Transfer-Encoding: 8bit',
    `Plural-Forms: ${pluralFormsHeader(language)}`,
  ];
  const messages = units.flatMap((unit) => {
    const { plural } = unit;
    if (!plural || plural.optional) return [singularMessage(unit)];
    const forms = units.filter((other) => other.plural?.stem === plural.stem && !other.plural.optional);
    return plural.form === 'other' ? [pluralMessage(plural.stem, unit, forms)] : [];
  });
  const header = ['msgid ""', 'msgstr ""', ...headers.map((line) => quoted(`${line}\n`))];
  return [header, ...messages].map((lines) => `${lines.join('\n')}\n`).join('\n');
}

function singularMessage(unit: TranslatedUnit): string[] {
  const { key, english, text } = unit;
  return [...comments(unit), `msgctxt ${quoted(key)}`, `msgid ${quoted(english)}`, `msgstr ${quoted(text)}`];
}

function pluralMessage(stem: string, other: TranslatedUnit, forms: readonly TranslatedUnit[]): string[] {
  const one = forms.find(({ plural }) => plural?.form === 'one') ?? other;
  return [
    ...forms.map((form, slot) => `#. Form ${slot}: ${samplesText(form)}`),
    ...comments({ ...other, key: stem, samples: {} }),
    `msgctxt ${quoted(stem)}`,
    `msgid ${quoted(one.english)}`,
    `msgid_plural ${quoted(other.english)}`,
    ...forms.map(({ text }, slot) => `msgstr[${slot}] ${quoted(text)}`),
  ];
}

/** The key is a reference too, because po2xliff drops the context. */
function comments(unit: TranslatedUnit): string[] {
  const flags = unit.limit === undefined ? [] : [`#, max-length:${unit.limit}`];
  return [...commentLines(unit).map((line) => `#. ${line}`), `#: ${unit.key}`, ...flags];
}
