import { briefOf, samplesText, type Row } from '../units.ts';
import { pluralFormsHeader } from './po-plurals.ts';
import { quoted } from './po-syntax.ts';

/** The key is the context, so that equal English in two places can be translated in two ways. */
export function writePo(rows: readonly Row[], language: string): string {
  const headers = [
    'Project-Id-Version: blackjack-table',
    `Language: ${language.replaceAll('-', '_')}`,
    'MIME-Version: 1.0',
    'Content-Type: text/plain; charset=UTF-8',
    'Content-Transfer-Encoding: 8bit',
    `Plural-Forms: ${pluralFormsHeader(language)}`,
  ];
  const messages = rows.flatMap((row) => {
    const { plural } = row;
    if (!plural || plural.optional) return [singular(row)];
    const forms = rows.filter((other) => other.plural?.stem === plural.stem && !other.plural.optional);
    return plural.form === 'other' ? [withForms(plural.stem, row, forms)] : [];
  });
  const header = ['msgid ""', 'msgstr ""', ...headers.map((line) => quoted(`${line}\n`))];
  return [header, ...messages].map((lines) => `${lines.join('\n')}\n`).join('\n');
}

function singular(row: Row): string[] {
  return [
    ...comments(row),
    `msgctxt ${quoted(row.key)}`,
    `msgid ${quoted(row.english)}`,
    `msgstr ${quoted(row.text)}`,
  ];
}

function withForms(stem: string, other: Row, forms: readonly Row[]): string[] {
  const one = forms.find(({ plural }) => plural?.form === 'one') ?? other;
  return [
    ...forms.map((form, slot) => `#. Form ${slot}: ${samplesText(form)}`),
    ...comments({ ...other, samples: {} }),
    `msgctxt ${quoted(stem)}`,
    `msgid ${quoted(one.english)}`,
    `msgid_plural ${quoted(other.english)}`,
    ...forms.map(({ text }, slot) => `msgstr[${slot}] ${quoted(text)}`),
  ];
}

function comments(row: Row): string[] {
  const flags = row.limit === undefined ? [] : [`#, max-length:${row.limit}`];
  return [...briefOf(row).map((line) => `#. ${line}`), ...flags];
}
