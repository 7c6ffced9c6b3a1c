import { briefOf, type Row } from '../units.ts';
import { escaped, hexOf, NOT_XML, XML_DECLARATION } from './xml.ts';

export type XliffVersion = '1.2' | '2.0';

const FILE = 'blackjack-table';

/** An empty target gets no state, since whoever fills it in a text editor would leave "needs-translation" behind. */
export function writeXliff(rows: readonly Row[], language: string, version: XliffVersion): string {
  const lines = version === '1.2' ? firstVersion(rows, language) : secondVersion(rows, language);
  return `${XML_DECLARATION}${lines.join('\n')}\n`;
}

function firstVersion(rows: readonly Row[], language: string): string[] {
  const content = (text: string): string =>
    escaped(text).replace(NOT_XML, (sign, at: number) => `<x id="c${at}" ctype="x-cp-${hexOf(sign)}"/>`);
  const units = rows.flatMap((row) => {
    const key = escaped(row.key);
    const limit = row.limit === undefined ? '' : ` maxwidth="${row.limit}" size-unit="char"`;
    return [
      `      <trans-unit id="${key}" resname="${key}"${limit} xml:space="preserve">`,
      `        <source>${content(row.english)}</source>`,
      `        <target${row.text && ' state="translated"'}>${content(row.text)}</target>`,
      ...briefOf(row).map((line) => `        <note from="developer">${escaped(line)}</note>`),
      '      </trans-unit>',
    ];
  });
  return [
    '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">',
    `  <file original="${FILE}" datatype="plaintext" source-language="en" target-language="${language}">`,
    '    <body>',
    ...units,
    '    </body>',
    '  </file>',
    '</xliff>',
  ];
}

function secondVersion(rows: readonly Row[], language: string): string[] {
  const content = (text: string): string =>
    escaped(text).replace(NOT_XML, (sign) => `<cp hex="${hexOf(sign)}"/>`);
  const units = rows.flatMap((row) => {
    const limit = row.limit === undefined ? '' : ` slr:sizeRestriction="${row.limit}"`;
    const notes = briefOf(row).map((line) => `        <note>${escaped(line)}</note>`);
    return [
      `    <unit id="${escaped(row.key)}"${limit} xml:space="preserve">`,
      ...(notes.length > 0 ? ['      <notes>', ...notes, '      </notes>'] : []),
      `      <segment${row.text && ' state="translated"'}>`,
      `        <source>${content(row.english)}</source>`,
      `        <target>${content(row.text)}</target>`,
      '      </segment>',
      '    </unit>',
    ];
  });
  return [
    '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" xmlns:slr="urn:oasis:names:tc:xliff:sizerestriction:2.0"' +
      ` version="2.0" srcLang="en" trgLang="${language}">`,
    `  <file id="${FILE}">`,
    '    <slr:profiles generalProfile="xliff:codepoints"/>',
    ...units,
    '  </file>',
    '</xliff>',
  ];
}
