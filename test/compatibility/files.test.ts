import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { ConfigSchema } from '../../src/protocol/index.ts';
import { current } from './support/build.ts';
import { VERSIONS } from './support/fixtures.ts';
import { temporaryFolder } from './support/temporary-folder.ts';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** A language file with the names of each text's placeholders in place of the text. */
function placeholdersIn(texts) {
  if (typeof texts === 'string') return [...new Set(texts.match(/(?<=\{\{)[^}]+/g))].sort();
  return Object.fromEntries(Object.entries(texts).map(([key, value]) => [key, placeholdersIn(value)]));
}

describe.for(VERSIONS)('the files of $version', (fixtures) => {
  test.for(['replay', 'verify'])('%s prints the same for the exported rounds', async (command) => {
    const result = await current.run([command, fixtures.path('output/export.jsonl')]);

    expect(result).toEqual(fixtures.json(`output/${command}.json`));
  });

  test('a round saved from the history still verifies', async () => {
    const result = await current.run(['verify', fixtures.path('browser/saved-round.json')]);

    expect(result).toEqual(fixtures.json('browser/verify.json'));
  });

  test.for(['page', 'empty'])('the %s configuration parses to the same values', (name) => {
    const parsed = v.parse(ConfigSchema, fixtures.json(`config/${name}.json`));

    expect(parsed).toMatchObject(fixtures.json(`config/${name}.parsed.json`));
  });

  test('every language is still shipped', () => {
    const files = fixtures.json('locales/shipped.json').map((language) => `${language}.json`);

    expect(readdirSync(join(current.root, 'locales'))).toEqual(expect.arrayContaining(files));
  });

  test('every language key is still there, with the same placeholders', () => {
    const english = readJson(current.root, 'locales', 'en.json');

    expect(placeholdersIn(english)).toMatchObject(placeholdersIn(fixtures.json('locales/en.json')));
  });

  test.for(readdirSync(fixtures.path('translations')))('%s imports to the same texts', async (file) => {
    const [language] = file.split(/[-.]/);
    const dir = temporaryFolder();
    // With the release's English as the source, a text that is reworded later does not make an entry outdated.
    copyFileSync(fixtures.path('locales/en.json'), join(dir, 'en.json'));

    const source = fixtures.path(`translations/${file}`);
    await current.output(['locale', 'import', language, source, '--dir', dir, '--strict']);

    expect(readJson(dir, `${language}.json`)).toEqual(fixtures.json(`locales/${language}.json`));
  });
});
