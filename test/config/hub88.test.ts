import * as v from 'valibot';
import { expect, test } from 'vitest';
import { listingOf, tableForCasino, warningsAbout } from '../../src/config/hub88.ts';
import { ServerConfigSchema } from '../../src/server/config.ts';
import { check } from '../../src/validation/check.ts';

const tables = {
  main: {},
  european: { game: 'european' },
  single: { game: 'single-deck' },
  uk: { jurisdiction: 'GB' },
  'uk-european': { jurisdiction: 'GB', game: 'european', name: 'Royal' },
  low: { currencies: { EUR: { max: 1000 } } },
};
const configWith = (hub88, only = tables) => v.parse(ServerConfigSchema, { tables: only, hub88 });
const config = configWith({
  casinos: [
    { country: 'GB', table: 'uk' },
    { operatorId: 7, subPartnerId: 'penny', table: 'low' },
  ],
  operators: { 7: ['main', 'single'] },
});

test.each([
  [{ operatorId: '1' }, 'classic', 'main'],
  [{ operatorId: '1' }, 'european', 'european'],
  [{ operatorId: '7', subPartnerId: 'penny', country: 'GB' }, 'classic', 'uk'],
  [{ operatorId: '1', country: 'GB' }, 'european', 'uk-european'],
  [{ operatorId: '7', subPartnerId: 'penny' }, 'classic', 'low'],
  [{ operatorId: '8', subPartnerId: 'penny' }, 'classic', 'main'],
  [{ operatorId: '7', subPartnerId: 'other' }, 'single-deck', 'single'],
])('%j asks for %s, and gets %s', (casino, title, table) => {
  expect(tableForCasino(config, casino, title)).toEqual({ value: table });
});

test.each([
  ['its jurisdiction', { operatorId: '1', country: 'GB' }, 'single-deck'],
  ['its limits', { operatorId: '7', subPartnerId: 'penny' }, 'european'],
  ['its list of tables', { operatorId: '7' }, 'european'],
])('a casino is refused a title that would lose it %s', (_lost, casino, title) => {
  expect(tableForCasino(config, casino, title).faults).toEqual([expect.stringContaining(title)]);
});

test.each([
  [[{ country: 'UK', table: 'uk' }], 'hub88.casinos[0].country must be an ISO 3166 code'],
  [[{ table: 'uk' }], 'hub88.casinos[0] must give at least one of'],
  [[{ country: 'GB', table: ['uk', 'gb'] }], 'hub88 gives a casino the table "gb"'],
  [
    [
      { operatorId: 1, table: 'main' },
      { operatorId: '1', country: 'GB', table: 'uk' },
    ],
    'hub88.casinos[1] can never apply',
  ],
])('the casinos %j are refused', (casinos, fault) => {
  expect(check(ServerConfigSchema, { tables, hub88: { casinos } }).faults).toEqual([
    expect.stringContaining(fault),
  ]);
});

test('a jurisdiction without the switch, and a title out of reach, are warned of', () => {
  expect(warningsAbout(configWith({}, { main: {}, european: tables.european }))).toEqual([]);
  expect(warningsAbout(config)).toEqual([expect.stringMatching(/refuseUnlisted is off.*uk, uk-european/)]);
  expect(warningsAbout(configWith({ operators: { 1: 'uk' }, refuseUnlisted: true }))).toEqual([
    expect.stringContaining('blackjack-single-deck'),
  ]);
});

test("a listing's name and pictures are the classic game's, and its other fields every title's", () => {
  const { hub88 } = configWith({
    listing: { name: 'Twenty-one', url_thumb: 'https://a.example/21.png', blocked_countries: ['US'] },
    titleListings: { european: { enabled: false } },
  });
  expect(listingOf(hub88, 'classic', 'https://cdn.example/bj/index.html')).toMatchObject({
    ...hub88.listing,
    url_background: 'https://cdn.example/bj/titles/classic-background.jpg',
  });
  expect(listingOf(hub88, 'european', 'https://cdn.example/bj')).toMatchObject({
    name: 'European Blackjack',
    url_thumb: 'https://cdn.example/bj/titles/european.jpg',
    blocked_countries: ['US'],
    enabled: false,
  });
});
