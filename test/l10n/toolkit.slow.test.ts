import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../server/support/serve-process.ts';
import { exported, imported, kindsOf, LANGUAGES, shipped } from './support.ts';

const hasTools =
  process.env.REQUIRE_TRANSLATE_TOOLKIT ||
  ['msgcat', 'po2xliff'].every((tool) => !spawnSync(tool, ['--version']).error);

const english = shipped('en');
const ALL = Object.fromEntries(LANGUAGES.map((language) => [language, shipped(language)]));

/** Exports into a folder, which the toolkit converts in one process. */
async function folderOf(extension, languages) {
  const folder = join(temporaryFolder(), extension);
  mkdirSync(folder);
  for (const [language, current] of Object.entries(languages)) {
    const name = `${language}.${extension}`;
    writeFileSync(join(folder, name), await exported(name, { english, language, current }));
  }
  return folder;
}

function convert(tool, folder) {
  const output = `${folder}-${tool}`;
  mkdirSync(output);
  execFileSync(tool, ['--progress=none', folder, output]);
  return output;
}

const importedFrom = (folder, language, extension) =>
  imported(`a.${extension}`, readFileSync(join(folder, `${language}.${extension}`)), { english, language });

const whole = (texts) => ({ texts, leftOut: [], warnings: [], doubts: [] });

describe.runIf(hasTools)('every language comes back whole', () => {
  test('from PO through msgcat', async () => {
    const folder = await folderOf('po', ALL);
    for (const [language, texts] of Object.entries(ALL)) {
      const file = join(folder, `${language}.po`);
      execFileSync('msgcat', ['--sort-output', '--width=40', '--output-file', file, file]);
      expect(await importedFrom(folder, language, 'po'), language).toMatchObject(whole(texts));
    }
  });

  test('from XLIFF through xliff2po', async () => {
    const folder = convert('xliff2po', await folderOf('xlf', ALL));
    for (const [language, texts] of Object.entries(ALL)) {
      expect(await importedFrom(folder, language, 'po'), language).toMatchObject(whole(texts));
    }
  });

  test('from PO through po2xliff, with one plural form or six, and a draft stays a draft', async () => {
    const languages = { ...ALL, ja: { 'rules.game.shoe_other': '{{count}}組のデッキ。' } };
    const exports = await folderOf('po', { ...languages, 'de-AT': ALL.de });
    const austrian = join(exports, 'de-AT.po');
    writeFileSync(
      austrian,
      readFileSync(austrian, 'utf8').replace(/#: (action\.hit|rules\.game\.shoe)\n/g, '$&#, fuzzy\n'),
    );
    const folder = convert('po2xliff', exports);
    for (const [language, texts] of Object.entries(languages)) {
      expect(await importedFrom(folder, language, 'xliff'), language).toMatchObject(whole(texts));
    }
    expect(kindsOf((await importedFrom(folder, 'de-AT', 'xliff')).leftOut)).toEqual(
      ['action.hit', 'rules.game.shoe_one', 'rules.game.shoe_other'].map((key) => `${key} for-review`),
    );
  });
});
