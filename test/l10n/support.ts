import { readdirSync, readFileSync } from 'node:fs';
import { mergeTranslations, readTranslations, writeTranslations } from '../../src/l10n/index.ts';
import { flattenTexts } from '../../src/locale/texts.ts';

export const LANGUAGES = readdirSync('locales').map((file) => file.replace('.json', ''));

export const shipped = (language) =>
  flattenTexts(JSON.parse(readFileSync(`locales/${language}.json`, 'utf8')));

/** A small game, whose keys are real so that they have notes and limits. */
export const ENGLISH = flattenTexts({
  action: { hit: 'Hit', stand: 'Stand' },
  offer: { insuranceCost: 'It costs {{amount}}' },
  rules: { game: { aim: 'Don’t go over.', shoe_one: '{{count}} deck', shoe_other: '{{count}} decks' } },
});

export const FORMATS = [
  ['XLIFF 1.2', 'file.xlf', '1.2'],
  ['XLIFF 2.0', 'file.xlf', '2.0'],
  ['PO', 'file.po'],
  ['CSV', 'file.csv'],
  ['TSV', 'file.tsv'],
  ['XLSX', 'file.xlsx'],
  ['JSON', 'file.json'],
];

export function read(name, content, options = {}) {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return readTranslations(name, bytes, { language: 'de', ...options });
}

export const textsRead = async (...args) =>
  Object.fromEntries((await read(...args)).entries.map(({ key, text }) => [key, text]));

export async function imported(name, content, { current = {}, english = ENGLISH, ...options } = {}) {
  const all = { language: 'de', english, current: flattenTexts(current), ...options };
  return mergeTranslations(await read(name, content, all), all);
}

export function exported(name, { current = {}, ...options } = {}) {
  return writeTranslations(name, {
    english: ENGLISH,
    language: 'de',
    current: flattenTexts(current),
    ...options,
  });
}

export const exportedText = async (...args) => new TextDecoder().decode(await exported(...args));

export const kindsOf = (findings) => findings.map(({ key, kind }) => `${key} ${kind}`);
