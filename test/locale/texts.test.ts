import { expect, test } from 'vitest';
import { comparePlaceholders, flattenTexts, keysWithChangedPlaceholders } from '../../src/locale/texts.ts';

test('a file is flattened to whole keys, without what is blank or is no text', () => {
  const file = { action: { hit: 'Kaart', stand: ' ', split: null }, 'felt.min': 'Min', decks: 6 };
  expect(flattenTexts(file)).toEqual({ 'action.hit': 'Kaart', 'felt.min': 'Min' });
});

test.each([
  ['{{ odds }} {{- amount}} {{odds}}', [], []],
  ['{{odds}} {amount}', ['amount'], []],
  ['{{kans}} {{amount}}', ['odds'], ['kans']],
])('%s has lost %j and added %j', (text, lost, added) => {
  expect(comparePlaceholders(text, ['amount', 'odds'])).toEqual({ lost, added });
});

test('any plural form but the general one may spell out its count, and nothing else', () => {
  const texts = {
    n_one: 'one {{box}}',
    n_two: 'two',
    n_few: 'few {{box}}',
    n_other: 'many {{box}}',
    a: '{{b}}',
  };
  expect(keysWithChangedPlaceholders(texts, { n_other: ['count', 'box'] })).toEqual(['n_two', 'n_other']);
});
