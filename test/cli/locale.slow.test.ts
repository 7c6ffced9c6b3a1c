import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { row, text, workbook } from '../l10n/workbooks.ts';
import { run } from './run.ts';

const TABLE =
  row(1, text('A1', 'key'), text('B1', 'hu')) + row(2, text('A2', 'action.hit'), text('B2', 'Lap'));

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 3));
const formatted = (number) =>
  row(number, ...Array.from('ABCDEFG', (column) => `<c r="${column}${number}" s="1"/>`));
const withSheets = (count, rows) =>
  workbook({ hu: TABLE, ...Object.fromEntries(times(count, (n) => [`s${n}`, rows])) });

function importWithSmallHeap(bytes) {
  const dir = mkdtempSync(join(tmpdir(), 'locale-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  writeFileSync(join(dir, 'hu.xlsx'), bytes);
  const args = ['locale', 'import', 'hu', join(dir, 'hu.xlsx'), '--dir', dir];
  return { dir, ...run(args, '', { NODE_OPTIONS: '--max-old-space-size=512' }) };
}

test.each([
  ['empty formatted rows', () => workbook({ hu: TABLE + times(110_000, formatted).join('') })],
  ['three million bare rows', () => workbook({ hu: TABLE + '<row/>'.repeat(3_000_000) })],
  ['a note in the last row', () => workbook({ hu: TABLE + row(1_048_576, text('C1048576', 'end')) })],
  [
    'a formatted cell far away',
    () => workbook({ hu: TABLE + row(999_999_999, '<c r="XFD999999999" s="1"/>') }),
  ],
  [
    'hundreds of sheets that each reach the last row',
    () => withSheets(499, row(1_048_576, text('A1048576', 'a'))),
  ],
  ['a million shared strings', () => workbook({ hu: TABLE }, '<si><t>ab</t></si>'.repeat(1_000_000))],
  [
    'three million styles',
    () => workbook({ hu: TABLE }, '', { 'xl/t.xml': `<cellXfs>${'<xf/>'.repeat(3_000_000)}</cellXfs>` }),
  ],
  [
    'as many cells as it may have',
    () => withSheets(1, `<row>${'<c t="str"><v>ab</v></c>'.repeat(10)}</row>`.repeat(49_990)),
  ],
])('under a heap of 512 MB, imports a workbook with %s', (_, make) => {
  const { dir, status, stderr } = importWithSmallHeap(make());
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(JSON.parse(readFileSync(join(dir, 'hu.json'), 'utf8'))).toEqual({ action: { hit: 'Lap' } });
});

test.each([
  [
    'text in the last column',
    () => workbook({ hu: TABLE + times(40_000, (n) => row(n, text(`XFD${n}`, 'a'))).join('') }),
    /500000 cells, and the sheet "hu" reaches XFD31/,
  ],
  [
    'endless filled rows',
    () => withSheets(1, '<row><c><v>1</v></c></row>'.repeat(700_000)),
    /50000 filled rows/,
  ],
  ['thousands of sheets', () => withSheets(5000, ''), /500 sheets/],
  [
    'one long string in every cell',
    () =>
      workbook({ hu: '<row><c t="s"><v>0</v></c></row>'.repeat(9000) }, `<si><t>${'é'.repeat(5e6)}</t></si>`),
    /characters in all its cells/,
  ],
])('under a heap of 512 MB, refuses a workbook with %s', (_, make, cause) => {
  expect(importWithSmallHeap(make())).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
});
