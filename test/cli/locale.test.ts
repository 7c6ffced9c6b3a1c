import {
  chmodSync,
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { shipped } from '../l10n/support.ts';
import { run } from './run.ts';

const root = mkdtempSync(join(tmpdir(), 'locale-'));
afterAll(() => rmSync(root, { recursive: true }));

function folder(files) {
  const dir = mkdtempSync(join(root, 'site-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
  return {
    dir,
    path: (name) => join(dir, name),
    text: (name) => readFileSync(join(dir, name), 'utf8'),
    locale: (...args) => run(['locale', ...args, '--dir', dir]),
  };
}

test('the shipped languages pass the check', () => {
  const { stdout, status } = run(['locale', 'check']);
  expect(stdout).toBe(`No faults in ${readdirSync('locales').length} languages.\n`);
  expect(status).toBe(0);
});

test('a language goes out, and comes back to the byte into a folder with a copy of the English', () => {
  const { path, text, locale } = folder({ 'en.json': readFileSync('locales/en.json') });
  run(['locale', 'export', 'RO', path('ro.xlf'), '--xliff', '2.0']);
  expect(text('ro.xlf')).toContain('version="2.0" srcLang="en" trgLang="ro"');
  expect(locale('import', 'ro', path('ro.xlf'))).toMatchObject({ status: 0, stderr: '' });
  expect(text('ro.json')).toBe(readFileSync('locales/ro.json', 'utf8'));
});

test('an operator’s files lie over the shipped ones, and a regional file over its parent', () => {
  const { path, text, locale } = folder({
    'en.json': '{"action":{"hit":"Draw"}}',
    'de.json': '{"action":{"hit":"Ziehen"}}',
    'de-AT.json': '{"action":{"stand":"Genug"}}',
  });
  expect(locale('export', 'de-AT', path('at.csv')).stdout).toMatch('with 0 texts to translate');
  expect(text('at.csv')).toMatch(/action.hit,Draw,Ziehen,.*action.stand,Stand,Genug,/s);
  const parent = shipped('de');
  writeFileSync(
    path('at.csv'),
    text('at.csv').replace(',Genug,', `,${parent['action.stand']},`).replace(',Yes,Ja,', ',Yes,Jo,'),
  );
  expect(locale('import', 'de-AT', path('at.csv')).stdout).toBe(
    `action.accept\n  - Ja\n  + Jo\naction.stand\n  - Genug\n  + ${parent['action.stand']}\n` +
      `${path('de-AT.json')}: 2 texts changed, 0 entries left out, 0 texts still to translate.\n`,
  );
  expect(JSON.parse(text('de-AT.json'))).toEqual({ action: { accept: 'Jo' } });
  expect(locale('check')).toMatchObject({ status: 0, stdout: 'No faults in 3 languages.\n' });
});

test('a file of only some texts stores even those that are shipped, but no English in their place', () => {
  const hit = shipped('nl')['action.hit'];
  const { path, text, locale } = folder({
    'nl.json': '{"action":{"split":"Splits"}}',
    'few.csv': `key,nl\naction.hit,${hit}\naction.stand,Stand\n`,
  });
  expect(locale('import', 'nl', path('few.csv')).stdout).toMatch('1 text changed, 1 entry left out');
  expect(JSON.parse(text('nl.json'))).toEqual({ action: { hit, split: 'Splits' } });
});

test('the check lists what a copy of the English lacks', () => {
  const english = JSON.parse(readFileSync('locales/en.json', 'utf8'));
  delete english.action.hit;
  expect(folder({ 'en.json': JSON.stringify(english) }).locale('check')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^.*en.json: action.hit: The key is missing.*\n1 fault in/),
  });
});

test('a file that looks wrong as a whole changes nothing without --force, and a dry run nothing at all', () => {
  const { dir, text, locale } = folder({});
  expect(locale('import', 'ro', 'locales/de.json')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(
      /^.*in German \(de\), not Romanian.*\nNothing was changed.*--force.*--dry-run.\n$/,
    ),
  });
  expect(locale('import', 'ro', 'locales/de.json', '--force', '--dry-run').stdout).toMatch(
    '  - Da\n  + Ja\n',
  );
  expect(readdirSync(dir)).toEqual([]);
  expect(locale('import', 'ro', 'locales/de.json', '--force').status).toBe(0);
  expect(JSON.parse(text('ro.json')).action.accept).toBe('Ja');
});

test('an import says what it left out, and under --strict changes nothing', () => {
  const before = '{"action":{"stand":"Állj"}}';
  const { dir, path, text, locale } = folder({
    'en.json': '{"action":{"hit":"Draw","stand":"Stand","split":"Split"}}',
    'hu.json': before,
    'hu.csv': 'key;english;hu\naction.hit;Draw;Lap\naction.stand;Stand;\naction.fold;;Dob',
  });
  chmodSync(path('hu.json'), 0o640);
  expect(locale('import', 'hu', path('hu.csv'), '--strict').status).toBe(1);
  expect(text('hu.json')).toBe(before);
  const { status, stdout, stderr } = locale('import', 'hu', path('hu.csv'));
  expect(stderr).toMatch(/hu.csv, row 4: action.fold: Left out/);
  expect(stdout).toMatch(
    `1 text changed, 1 entry left out, ${Object.keys(shipped('en')).length - 2} texts still to translate.`,
  );
  expect([status, JSON.parse(text('hu.json'))]).toEqual([0, { action: { hit: 'Lap', stand: 'Állj' } }]);
  expect(statSync(path('hu.json')).mode & 0o777).toBe(0o640);
  expect(readdirSync(dir)).toHaveLength(3);
});

test('rewording one English text keeps the rest as the source, which can be exported beside it', () => {
  const { path, text, locale } = folder({ 'new.csv': 'key,translation\naction.hit,Draw' });
  locale('import', 'en', path('new.csv'));
  locale('export', 'en', path('english.json'));
  expect(JSON.parse(text('en.json'))).toEqual({ action: { hit: 'Draw' } });
  expect(JSON.parse(text('english.json')).action).toMatchObject({ hit: 'Draw', stand: 'Stand' });
});

test('an import mends a language that has lost a letter, and writes through a link to its file', () => {
  const { path, text, locale } = folder({
    'live.txt': '\ufeff{"action":{"stand":"\ufffdllj"}}',
    'hu.csv': 'key,hu\naction.stand,Állj',
  });
  symlinkSync(path('live.txt'), path('hu.json'));
  expect(locale('import', 'hu', path('hu.csv')).status).toBe(0);
  expect(JSON.parse(text('live.txt'))).toEqual({ action: { stand: 'Állj' } });
});

test.each([
  [['import', 'hu', 'ansi.csv'], /ansi.csv: Line 2 .*--encoding windows-1250/],
  [['import', 'hu', 'other.csv'], /none of the game's keys/],
  [['import', 'hu', 'absent.po'], /absent.po: no such file/],
  [['import', 'de', 'other.csv'], /de.json: a: The key is repeated/],
  [['import', '../hu', 'other.csv'], /code of a known language/],
  [['export', 'hu', 'de.json'], /would take the place of a language/],
])('%j fails, and changes nothing', ([verb, language, file], message) => {
  const files = {
    'ansi.csv': Buffer.from('key;hu\naction.stand;\xc1llj', 'latin1'),
    'de.json': '{"a":"b","a":"c"}',
    'other.csv': 'key,hu\nmenu.open,Nyit',
  };
  const { dir, path, text, locale } = folder(files);
  const { status, stdout, stderr } = locale(verb, language, path(file));
  expect({ status, stdout, stderr }).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect([readdirSync(dir), text('de.json')]).toEqual([Object.keys(files), files['de.json']]);
});

test('the check names the file, the key and the fix, and goes on past a broken file', () => {
  const { path, locale } = folder({
    'de.json': '{',
    'fr.json': Buffer.from('{}', 'utf16le'),
    'pt_br.json': '{}',
    'ro.json': readFileSync('locales/ro.json', 'utf8').replace('"Carte nouă"', '""'),
  });
  copyFileSync('locales/en.json', path('en.json'));
  const { status, stdout } = locale('check');
  expect(stdout.trimEnd().split('\n')).toEqual(
    [
      /de.json: Line 1 is not valid JSON/,
      /fr.json: The game reads only UTF-8/,
      /pt_br.json: .*Rename it to pt-BR.json/,
      /ro.json, line \d+: action.hit: The text is empty. Translate "Hit"/,
      /^4 faults in 5 languages/,
    ].map((line) => expect.stringMatching(line)),
  );
  expect(status).toBe(1);
});
