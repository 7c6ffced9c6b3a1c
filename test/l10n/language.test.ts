import { expect, test } from 'vitest';
import { languageInName } from '../../src/l10n/language.ts';

test.each([
  ['hu.xlsx', 'hu'],
  ['HU.json', 'hu'],
  ['pt_br.json', 'pt-BR'],
  ['table_nl-be (2).csv', 'nl-BE'],
  ['blackjack.zh-Hant.po', 'zh-Hant'],
  ['es-419.json', 'es-419'],
  ['en-ro.xlf', 'ro'],
  ['en-GB.json', 'en-GB'],
  ['final-de.csv', 'de'],
  ['from the agency.csv', undefined],
])('%s is in %s', (name, language) => {
  expect(languageInName(name)).toBe(language);
});
