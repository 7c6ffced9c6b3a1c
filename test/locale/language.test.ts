import { expect, test } from 'vitest';
import {
  candidateCodes,
  directionOf,
  knownLanguage,
  matchLanguage,
  parseLanguage,
} from '../../src/locale/language.ts';

test.each([
  ['RO', 'ro', 'ro'],
  [' ro_ro ', 'ro-RO', 'ro-RO'],
  ['ron', 'ro', 'ro'],
  ['iw', 'he', 'he'],
  ['ar-u-nu-latn', 'ar', 'ar'],
  ['xx', 'xx', undefined],
  ['english', undefined, undefined],
  ['../hu', undefined, undefined],
  ['', undefined, undefined],
])('%j is the code %j, and the known language %j', (code, parsed, known) => {
  expect([parseLanguage(code), knownLanguage(code)]).toEqual([parsed, known]);
});

test.each([
  ['nl', ['nl']],
  ['NL_be', ['nl-BE', 'nl']],
  ['zh-hant-tw-u-nu-hanidec', ['zh-Hant-TW', 'zh-Hant', 'zh']],
  ['../config', []],
  ['english', []],
  ['', []],
])('the file for %j may be %j', (wish, codes) => {
  expect(candidateCodes(wish)).toEqual(codes);
});

test.each([
  ['pt-PT', 'pt'],
  ['pt_br', 'pt-BR'],
  ['zh-Hant-TW', 'zh-Hant'],
  ['zh-TW', 'zh-Hant'],
  ['zh-HK', 'zh-Hant'],
  ['zh-CN', 'zh'],
  ['sr', 'sr-Latn'],
  ['no', 'nb'],
  ['es-MX', 'es-419'],
])('%s gets the closest language, %s', (wish, code) => {
  expect(matchLanguage(wish, ['pt-BR', 'pt', 'zh', 'zh-Hant', 'sr-Latn', 'nb', 'es-419'])).toBe(code);
});

test('direction follows the script', () => {
  const rightToLeft = ['ar', 'he', 'fa', 'ur', 'pa', 'pa-Arab', 'ro', 'xx'].filter(
    (code) => directionOf(code) === 'rtl',
  );
  expect(rightToLeft).toEqual(['ar', 'he', 'fa', 'ur', 'pa-Arab']);
});
