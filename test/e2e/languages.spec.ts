import { localeOf } from '../client/setting.ts';
import { expectNoAxeViolations } from './support/axe.ts';
import { test } from './support/host.ts';
import { expect, PHONE } from './support/table.ts';

const [ENGLISH, GERMAN, ARABIC] = ['en', 'de', 'ar'].map(localeOf);
const AFRIKAANS = { ...ENGLISH, action: { ...ENGLISH.action, deal: 'Delen' } };

const fetched = (site, pattern) => site.requests.splice(0).filter((name) => pattern.test(name));
const expectLanguage = (table, code) => expect(table.game.locator('html')).toHaveAttribute('lang', code);
const choiceIn = (table) => table.game.locator('select[name="language"]');

/** Each text written on any canvas, and whether the fonts for it were there at the time. */
async function watchCanvases(page) {
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.written.push({ text, direction: this.direction, ready: document.fonts.check(this.font, text) });
      fillText.call(this, text, ...rest);
    };
  });
  return () => page.evaluate(() => window.written.splice(0));
}

test.describe('the language setting', () => {
  test.use({ expectedErrors: /503/ });

  test(
    'works in mid-round, and stands until the operator asks for another',
    { tag: '@slow' },
    async ({ table, page, site }) => {
      const written = await watchCanvases(page);
      await table.open({ lang: 'en', cards: '8S 6H 9D TC KD' });
      await table.bet(1000, 1);
      await table.press('deal settings');
      expect(fetched(site, /^locales|tajawal/)).toEqual(['locales/en.json']);

      site.overrides.set('locales/sv.json', 503);
      await choiceIn(table).selectOption({ label: 'Svenska' });
      await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(ENGLISH.settings.languageFailed);
      await expect(choiceIn(table)).toHaveValue('en');

      await written();
      await choiceIn(table).selectOption({ label: 'Deutsch' });
      await expect(page.getByRole('dialog', { name: GERMAN.term.settings })).toBeVisible();
      expect((await written()).map(({ text }) => text).join('')).toContain('VERSICHERUNG');
      await table.press('close');
      await expect(table.button('stand')).toHaveText(GERMAN.action.stand);
      await table.press('stand');
      await table.expectMeters({ balance: 101000, win: 2000 });
      expect(fetched(site, /^locales|normal/)).toEqual(['locales/sv.json', 'locales/de.json']);

      await table.open({ lang: 'en' });
      await expectLanguage(table, 'de');
      expect(fetched(site, /^locales/)).toEqual(['locales/de.json']);
      await table.open({ lang: 'ro' });
      await expectLanguage(table, 'ro');
    },
  );

  test('can be hidden, and an earlier choice then gives way', async ({ table }) => {
    await table.open({
      config: { table: { settings: { language: false } } },
      settings: { version: 1, language: 'de' },
    });
    await expectLanguage(table, 'en');
    await table.press('settings');
    await expect(table.game.locator('[name="muted"]')).toBeVisible();
    await expect(choiceIn(table)).toHaveCount(0);
  });
});

test.describe('a language that is only a file on a static host', () => {
  test.use({ expectedErrors: /404/ });

  test('is found by name, and borrows English only for what it lacks', async ({ table, site }) => {
    site.overrides.set('locales/af.json', JSON.stringify(AFRIKAANS));
    await table.open({ lang: 'af_ZA' });
    await expect(table.button('deal')).toHaveText('Delen');
    await table.press('settings');
    await expect(choiceIn(table).locator(':checked')).toHaveText('Afrikaans');
    expect(fetched(site, /^locales/)).toEqual(['locales/af-ZA.json', 'locales/af.json']);

    site.overrides.set(
      'locales/af.json',
      JSON.stringify({ action: { deal: 'Delen', undo: 'Terug {{n}}', clear: {} } }),
    );
    await table.open({ lang: 'af' });
    await expect(table.game.locator('.control')).toHaveText(['Clear', 'Undo', 'Bet ×2', 'Delen']);
    expect(fetched(site, /^locales/)).toEqual(['locales/af.json', 'locales/en.json']);

    // The operator's own English may lack texts too, as it does after an upgrade.
    site.overrides.set('locales/en.json', JSON.stringify({ action: { clear: 'Wipe', undo: 'Back {{n}}' } }));
    await table.open({ lang: 'af' });
    await expect(table.game.locator('.control')).toHaveText(['Wipe', 'Undo', 'Bet ×2', 'Delen']);
  });

  test('lies over its parent and over the shipped file, and amounts follow the region', async ({
    table,
    site,
  }) => {
    site.overrides.set(
      'locales/es-MX.json',
      JSON.stringify({ action: { deal: 'Reparte', undo: 'Atr&aacute;s' } }),
    );
    site.overrides.set('locales/es.json', JSON.stringify({ action: { clear: 'Quita' } }));
    await table.open({ lang: 'es-MX', config: { languages: ['es-MX'], currencies: { MXN: {} } } });
    const { undo, 'double-bet': doubleBet } = localeOf('es').action;
    await expect(table.game.locator('.control')).toHaveText(['Quita', undo, doubleBet, 'Reparte']);
    const balance = table.game.locator('[data-meter="balance"]');
    await expect(balance).toContainText(/\$\d+,000\.00/);

    await table.press('settings');
    await choiceIn(table).selectOption({ label: 'Deutsch' });
    await expectLanguage(table, 'de');
    await expect(balance).toContainText(/\$\d+,000\.00/);
  });

  test('is passed over if it is not there, and named if it is broken', async ({ table, page, site }) => {
    site.overrides.set('locales/hu.json', '<!doctype html><title>Our home page</title>');
    await table.open({ lang: 'hu' });
    await expectLanguage(table, 'en');
    site.overrides.set('locales/hu.json', '{ "action": ');
    await table.open({ lang: 'hu', phase: 'error' });
    await expect(page.locator('#fault-details')).toContainText('locales/hu.json: This is not valid JSON');
  });

  test(
    'serves the settings, the rules page and the host',
    { tag: '@slow' },
    async ({ host, table, page, site }) => {
      for (const code of ['af', 'da', 'he'])
        site.overrides.set(`locales/${code}.json`, JSON.stringify(AFRIKAANS));
      site.overrides.set(
        'config.json',
        JSON.stringify({ languages: ['af'], table: { jurisdiction: { rulesLanguage: 'da' } } }),
      );
      await host.mount();
      await table.press('settings');
      await choiceIn(table).selectOption({ label: 'Afrikaans' });
      await expectLanguage(table, 'af');
      await table.press('close rules rules-language');
      await expectLanguage(table, 'da');
      await page.evaluate(() => window.game.setLanguage('he'));
      await expectLanguage(table, 'he');
      await expect(table.game.locator('html')).toHaveAttribute('dir', 'rtl');
    },
  );
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test(
    'Arabic is written whole and from the right, on a table that is not mirrored',
    { tag: '@slow' },
    async ({ table, page, site }) => {
      const written = await watchCanvases(page);
      await table.open({ lang: 'ar' });
      const arabic = (await written()).filter(({ text }) => /\p{sc=Arab}/u.test(text));
      expect(arabic.map(({ text }) => text)).toContain(
        ARABIC.felt.blackjack.replace('{{odds}}', '\u2068\u20683\u2069 إلى \u20682\u2069\u2069'),
      );
      expect(
        arabic.filter(({ text, direction, ready }) => text.length < 3 || direction !== 'rtl' || !ready),
      ).toEqual([]);
      const fonts = fetched(site, /woff2/).filter((name) => !/barlow.*latin-\d+-common/.test(name));
      expect(fonts.map((name) => /tajawal-arabic-\d+/.exec(name)?.[0]).sort()).toEqual([
        'tajawal-arabic-500',
        'tajawal-arabic-700',
      ]);

      const { feltText } = (await table.setting()).layout;
      const title = (await table.screenshot()).patch(
        { x: feltText.x, y: feltText.y + feltText.radius - feltText.height * 0.8 },
        [-80, -14, 80, 14],
      );
      expect(title.flat().filter(([r]) => r > 200).length, 'the print is on the screen').toBeGreaterThan(
        1500,
      );

      const leftOf = async (selector) => (await page.locator(selector).boundingBox()).x;
      expect(await leftOf('[data-chip="100"]')).toBeLessThan(await leftOf('[data-chip="500"]'));
      expect(await leftOf('[data-action="clear"]')).toBeLessThan(await leftOf('[data-action="undo"]'));
      expect(await leftOf('[data-meter="win"]')).toBeLessThan(await leftOf('[data-meter="balance"]'));
      await table.press('settings');
      expect(await leftOf('[data-action="close"]')).toBeLessThan(await leftOf('#dialog-title'));
      await expectNoAxeViolations(page, 'settings in Arabic');
    },
  );

  test('Polish has its letters before they are painted, from the small fonts', async ({
    table,
    page,
    site,
  }) => {
    const written = await watchCanvases(page);
    site.overrides.set(
      'assets/felttext-display-eastern',
      new Promise((resolve) => setTimeout(resolve, 1500)),
    );
    await table.open({ lang: 'pl' });
    const texts = await written();
    expect(texts.map(({ text }) => text)).toContain('Ł');
    expect(texts.filter(({ ready }) => !ready)).toEqual([]);
    expect(fetched(site, /woff2/).filter((name) => !name.includes('common'))).toEqual([]);
  });
});
