import { readdirSync, readFileSync } from 'node:fs';
import { mergeTranslations, readTranslations, textsOf, writeTranslations } from '../../src/l10n/index.ts';

export const LANGUAGES = readdirSync('locales').map((file) => file.replace('.json', ''));

export const shipped = (language) => textsOf(JSON.parse(readFileSync(`locales/${language}.json`, 'utf8')));

/** A small game, whose keys are real so that they have notes and limits. */
export const ENGLISH = textsOf({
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

export const textsRead = (...args) =>
  Object.fromEntries(read(...args).entries.map(({ key, text }) => [key, text]));

export function imported(name, content, { current = {}, english = ENGLISH, ...options } = {}) {
  const all = { language: 'de', english, current: textsOf(current), ...options };
  const merged = mergeTranslations(read(name, content, all), all);
  return { ...merged, texts: Object.fromEntries(merged.texts) };
}

export function exported(name, { current = {}, ...options } = {}) {
  return writeTranslations(name, { english: ENGLISH, language: 'de', current: textsOf(current), ...options });
}

export const exportedText = (...args) => new TextDecoder().decode(exported(...args));

export const kindsOf = (findings) => findings.map(({ key, kind }) => `${key} ${kind}`);
