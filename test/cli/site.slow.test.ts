import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { flattenTexts } from '../../src/locale/texts.ts';
import { serve, temporaryFolder } from '../server/support/serve-process.ts';
import { run } from './run.ts';

function operator(config, languages = {}) {
  const folder = temporaryFolder();
  const at = (name) => join(folder, name);
  mkdirSync(at('brand/locales'), { recursive: true });
  for (const [code, json] of Object.entries(languages)) writeFileSync(at(`brand/locales/${code}.json`), json);
  for (const name of ['logo.svg', '.env']) writeFileSync(at(`brand/${name}`), '<svg/>');
  writeFileSync(at('config.json'), JSON.stringify(config));
  return {
    at,
    site: (into = 'out', ...flags) =>
      run(['site', at(into), '--config', at('config.json'), '--files', at('brand'), ...flags]),
  };
}

test("site writes the game with the operator's configuration and files, and without the demo", () => {
  const { at, site } = operator({
    apiUrl: 'https://api.example/v',
    table: { jurisdiction: 'GB', brand: { logo: 'logo.svg' } },
  });
  expect(site().stdout).toContain("connect-src 'self' https://api.example;");
  const names = ['index.html', 'embed.js', 'logo.svg', 'locales/ro.json', 'lobby', '.env'];
  expect(names.filter((name) => !existsSync(at(`out/${name}`)))).toEqual(['lobby', '.env']);
  expect(JSON.parse(readFileSync(at('out/config.json'), 'utf8'))).toMatchObject({
    preview: false,
    table: { jurisdiction: { minRoundSeconds: 5 } },
  });
  expect(site().status).toBe(0);
  expect(site('brand')).toMatchObject({ status: 1, stderr: expect.stringContaining('holds other files') });
});

test('site names each fault in a brand, and writes nothing', () => {
  const words = { ro: { 'action.hitt': 'Carte', 'felt.blackjack': 'Plătește 2 la 1' }, fi: {} };
  const { at, site } = operator({ table: { brand: { logo: 'lgoo.svg', words } } });
  const { status, stderr } = site();
  expect([status, existsSync(at('out'))]).toEqual([1, false]);
  expect(stderr).toMatch(
    /action\.hitt"\] replaces no text.*must have the variables \{\{odds\}\}.*words\.fi .*"lgoo\.svg"/s,
  );
});

test('site lists an added language, whose terms may replace what it borrows from the English', () => {
  const table = {
    jurisdiction: { rulesLanguage: 'nl' },
    brand: { words: { nl: { 'action.hit': 'Kaart' } } },
  };
  const { at, site } = operator({ table }, { nl: '{ "action": { "deal": "Delen" } }' });
  expect(site().status).toBe(0);
  expect(JSON.parse(readFileSync(at('out/config.json'), 'utf8')).languages).toEqual(
    expect.arrayContaining(['nl', 'ro']),
  );
  expect(existsSync(at('out/preview'))).toBe(false);
});

test('a correction to a shipped language keeps the rest of it', () => {
  const { at, site } = operator({}, { de: '{ "action": { "hit": "Noch eine" } }' });
  expect(site().status).toBe(0);
  const german = (folder) => flattenTexts(JSON.parse(readFileSync(join(folder, 'locales/de.json'), 'utf8')));
  expect(german(at('out'))).toEqual({ ...german('.'), 'action.hit': 'Noch eine' });
});

test('site and serve read a configuration and language files in a code page only by --encoding', async () => {
  const { at, site } = operator({}, { hu: Buffer.from('{"action":{"stand":"Megállok"}}', 'latin1') });
  const config = { table: { brand: { words: { de: { 'action.hit': 'Zieh für mich' } } } } };
  writeFileSync(at('config.json'), JSON.stringify(config), 'latin1');
  expect(site()).toMatchObject({ status: 1, stderr: expect.stringMatching(/config\.json.*--encoding/s) });

  const encoding = ['--encoding', 'windows-1252'];
  expect(site('out', ...encoding).status).toBe(0);
  const flags = ['--data', at('data'), '--config', at('config.json'), '--files', at('brand'), ...encoding];
  const url = await serve(flags).listening();
  for (const [name, text] of [
    ['config.json', 'Zieh für mich'],
    ['locales/hu.json', 'Megállok'],
  ]) {
    expect(readFileSync(at(`out/${name}`), 'utf8')).toContain(text);
    expect(await (await fetch(`${url}/${name}`)).text()).toContain(text);
  }
});

test.each([
  [{}, { nl_BE: '{}' }, /locales\/nl_BE\.json must be named by a language's standard code/],
  [{}, { xx: '{}' }, /locales\/xx\.json must be named/],
  [{}, { 'nl.json': '{}' }, /locales\/nl\.json\.json must be named/],
  [
    {},
    { hu: Buffer.from('{"a":"Megállok"}', 'latin1') },
    /locales\/hu\.json has letters that cannot be read/,
  ],
  [
    {},
    { en: '{"felt":{"insurance":"Pays 3 to 1"}}' },
    /en\.json: The placeholders of felt\.insurance differ/,
  ],
  [{}, { nl: '{ "action": ' }, /locales\/nl\.json: This is not valid JSON/],
  [
    { languages: ['da'], table: { jurisdiction: { rulesLanguage: 'fi' } } },
    {},
    /languages names "da".*rulesLanguage names "fi"/s,
  ],
])('site refuses %j with the languages %j', (config, languages, cause) => {
  expect(operator(config, languages).site()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(cause),
  });
});
