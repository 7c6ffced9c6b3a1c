import { PSEUDO_LANGUAGES } from '../../src/apps/workbench/pseudo.ts';
import { LANGUAGES } from '../l10n/support.ts';
import { Workbench } from './support/workbench.ts';
import { expect, test } from './support/table.ts';

const EVERY_LANGUAGE = [...LANGUAGES, ...Object.keys(PSEUDO_LANGUAGES)];
const FAULTS = /^(clipped|overlapping|tiny)/;

// The game's frame has its own size, and a small window leaves less of the workbench to paint.
test.use({ viewport: { width: 360, height: 240 } });

for (const [size, languages, tag] of [
  ['320x568', ['de'], []],
  ['320x568', EVERY_LANGUAGE, '@slow'],
  ['568x320', ['de', 'ar'], '@slow'],
  ['1280x720', EVERY_LANGUAGE, '@slow'],
]) {
  test(
    `no text is clipped or overlaps in any state at ${size}: ${languages.join(' ')}`,
    { tag },
    async ({ table, page }) => {
      test.slow();
      const workbench = new Workbench(page);
      await workbench.open(table.site.url, { size, lang: languages[0], state: 'loading' });
      for (const language of languages) {
        await page.locator('[name="lang"]').selectOption(language);
        await expect(workbench.game.locator('html')).toHaveAttribute('lang', language);
        expect.soft(await workbench.flags(FAULTS), language).toEqual([]);
        expect.soft(await page.locator('.verdict').textContent(), language).toMatch(/^No text is clipped/);
        expect.soft(await page.locator('.findings li').allTextContents(), language).toEqual([]);
      }
      const wholeFonts = table.site.requests.filter((name) => /latin.*normal.*woff2/.test(name));
      expect(wholeFonts, 'the cut-down fonts hold every letter').toEqual([]);
    },
  );
}

test(
  'text that does not fit is found, in the controls, a dialog, the cover and on the canvas',
  { tag: '@slow' },
  async ({ table, page }) => {
    const workbench = new Workbench(page);
    await workbench.open(table.site.url, { size: '320x568' });
    // Marks that the game's own fonts have, and pile up.
    const tall = `X${'\u0308\u0304'.repeat(4)}`;
    const texts = {
      'term.fun': 'W'.repeat(40),
      'term.balance': 'W'.repeat(16),
      'reality.title': 'M'.repeat(40),
      'cover.retry': 'N'.repeat(40),
      'action.deal': 'Deal the cards out now',
      'outcome.push': 'Nobody has won',
      'outcome.bust': tall,
      'felt.min': 'The smallest bet',
      'felt.blackjack': 'A natural blackjack is always paid at {{odds}}',
      'felt.insurance': `${tall} {{odds}}`,
      'notice.resumed': 'Long '.repeat(150),
    };
    await page.locator('[name="size"]').focus();
    await workbench.drop('en.json', JSON.stringify(texts));
    const flags = await workbench.flags(/./);
    const expected = [
      'clipped term.fun',
      'clipped term.balance',
      'clipped reality.title',
      'clipped cover.retry',
      'shrunk action.deal',
      'tiny outcome.push',
      'clipped outcome.bust',
      'tiny felt.min',
      'shrunk felt.blackjack',
      'clipped felt.insurance',
      'overlapping notice.resumed',
    ];
    expect(
      expected.filter((flag) => !flags.includes(flag)),
      flags.join(),
    ).toEqual([]);
    await expect(page.locator('[name="size"]'), 'measuring dialogs leaves the focus alone').toBeFocused();
    await expect(page.locator('.verdict')).toHaveText(/^Text is clipped/);
    await expect(workbench.game.locator('.mode')).toHaveAttribute('data-flag', 'clipped');
    await expect(workbench.game.locator('.outline:is([data-flag="shrunk"], [data-flag="tiny"])')).toHaveCount(
      2,
    );
  },
);
