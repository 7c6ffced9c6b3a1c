import type { Entry, Reading, ReadOptions } from '../entry.ts';
import { pluralFormsHeader, sharedSlot, slotsOf } from './po-plurals.ts';
import { parseMessages, type Message } from './po-syntax.ts';

const NOT_PLURAL = 'It has a numbered msgstr, but no msgid_plural. Write msgstr with no number.';

export function charsetOfPo(start: string): string | undefined {
  return /Content-Type:[^\n]*charset=([\w-]+)/i.exec(start)?.[1];
}

export function readPo(po: string, { language }: ReadOptions): Reading {
  const messages = parseMessages(po);
  const isHeader = ({ fields }: Message): boolean => fields.get('msgid') === '' && !fields.has('msgctxt');
  const headers = messages.find(isHeader)?.fields.get('msgstr') ?? '';
  const header = (name: string): string | undefined =>
    new RegExp(`^${name}: *(\\S.*)`, 'im').exec(headers)?.[1];
  const declared = header('Language');
  let plurals: ReturnType<typeof slotsOf> | undefined;

  function entriesOf({ line, fuzzy, fields }: Message): Entry[] {
    const [context, id = '', plural] = ['msgctxt', 'msgid', 'msgid_plural'].map((name) => fields.get(name));
    const key = context ?? id;
    // With no context the msgid is the key, and the file holds no English.
    const entry = (english: string): Omit<Entry, 'key' | 'text'> => ({
      place: `line ${line}`,
      forReview: fuzzy,
      english: context === undefined ? undefined : english,
    });
    const given = [...fields].filter(([name]) => name.startsWith('msgstr'));
    if (plural === undefined) {
      const unreadable = given.some(([name]) => name !== 'msgstr') ? NOT_PLURAL : undefined;
      return [{ ...entry(id), key, text: fields.get('msgstr') ?? '', unreadable }];
    }
    const { count, slots } = (plurals ??= slotsOf(
      header('Plural-Forms') ?? pluralFormsHeader(language),
      language,
    ));
    const miscounted = `It has ${given.length} plural forms where ${count} are expected. Make it agree with the Plural-Forms header.`;
    const fault = given.length === count ? sharedSlot(slots, language) : miscounted;
    const unreadable = given.every(([, text]) => text === '') ? undefined : fault;
    return Array.from(slots, ([form, slot]) => ({
      ...entry(form === 'one' ? id : plural),
      key: `${key}_${form}`,
      text: fields.get(`msgstr[${slot}]`) ?? '',
      unreadable,
    }));
  }

  return {
    entries: messages.filter((message) => !isHeader(message)).flatMap(entriesOf),
    languages: declared === undefined ? [] : [declared],
  };
}
