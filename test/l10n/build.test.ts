import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readLanguages } from '../../scripts/vite/locales.ts';
import { temporaryFolder } from '../server/support/serve-process.ts';

test('the build words the loading screen and the felt of a half-done language from the English', () => {
  const [home, clone] = [process.cwd(), temporaryFolder()];
  cpSync('locales/en.json', join(clone, 'locales/en.json'));
  writeFileSync(join(clone, 'locales/hu.json'), '{ "cover": { "retry": "Újra" } }');
  process.chdir(clone);
  onTestFinished(() => process.chdir(home));
  expect(readLanguages().find(({ code }) => code === 'hu').texts).toMatchObject({
    'cover.retry': 'Újra',
    'cover.title': 'Blackjack',
    'felt.blackjack': expect.stringContaining('{{odds}}'),
  });
});
