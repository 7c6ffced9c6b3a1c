import { TITLE_NAMES } from '../../src/config/titles.ts';
import { demoConfig } from '../../src/server/demo.ts';
import { LANGUAGES, shipped } from '../l10n/support.ts';
import { expectNoAxeViolations } from './support/axe.ts';
import { test } from './support/host.ts';
import { DESKTOP, expect } from './support/table.ts';

test.use({ serverConfig: demoConfig(), reducedMotion: 'reduce' });

const tile = (page, table) => page.locator(`.tile[data-table="${table}"]`);
const expectBalance = (page, amount) =>
  expect(page.locator('[data-balance]')).toHaveAttribute('data-balance', `${amount}`);

async function sitDown(host, name, phase = 'betting') {
  await tile(host.page, name).click();
  await host.useFrame('iframe');
  await host.table.expectPhase(phase);
}

test('on a static host, the tiles tell the truth and open a table for fun, in the language chosen in it', async ({
  host,
  table,
  page,
  site,
}) => {
  const tables = {
    european: {
      game: 'european',
      currencies: { RON: { min: 500, max: 200_000 } },
      brand: { words: { ro: { 'game.european': 'Douăzeci și unu' } } },
    },
    changed: { game: 'single-deck', name: '<b>Six</b>', rules: { dealerHitsSoft17: false }, closed: true },
  };
  site.overrides.set('config.json', JSON.stringify({ tables }));
  await page.goto(`${site.url}lobby/?lang=ro`);
  const ro = shipped('ro');
  await expect(tile(page, 'european')).toContainText(ro['lobby.about.european']);
  await expect(tile(page, 'european').getByRole('link')).toHaveText('Douăzeci și unu');
  await expect(tile(page, 'european').locator('dd')).toHaveText(['5 RON – 2.000 RON', '99,40 %']);
  for (const text of ['<b>Six</b>', ro['lobby.ownRules'], ro['lobby.closed']])
    await expect(tile(page, 'changed')).toContainText(text);
  await expect(page.locator('.wallet, [type="radio"]')).toHaveCount(0);

  await sitDown(host, 'european');
  await expect(table.game.locator('[data-meter="balance"]')).toHaveText('1.000,00 RON');
  expect(await page.locator('iframe').boundingBox()).toMatchObject({ height: 450, width: 756 });
  await table.press('settings');
  await table.game.locator('dialog select[name="language"]').selectOption('ar');
  await expect(page.locator('html')).toHaveAttribute('dir', 'rtl');

  await page.goBack();
  await expect(tile(page, 'european').getByRole('link')).toBeFocused();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(shipped('ar')['lobby.heading']);
  // The worker's figure: standing on soft 17 is worth about 0.19% to the player, over the title's 99.59%.
  await expect(tile(page, 'changed').locator('[data-return]')).toHaveAttribute('data-return', /^0\.997/);
  await page.goForward();
  await host.useFrame('iframe');
  await table.expectPhase('betting');
  await expect(table.game.locator('html')).toHaveAttribute('lang', 'ar');

  // The lobby's own list has the last word, even for the language that the game was first opened in.
  await table.button('exit').click();
  await page.locator('[name="lang"]').selectOption('ro');
  await sitDown(host, 'european');
  await expect(table.game.locator('html')).toHaveAttribute('lang', 'ro');

  await page.goto(`${site.url}lobby/?lang=es-MX`);
  await expect(tile(page, 'european').locator('dd').first()).toHaveText(/^RON\s5 – RON\s2,000$/);
  await sitDown(host, 'european');
  await expect(table.game.locator('[data-meter="balance"]')).toHaveText(/^RON\s1,000\.00$/);
  expect(page.url()).toContain('lang=es-MX');
});

test.describe('on demo money', () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test('a deposit is made once, and the guest outlasts a second tab and a server that is down', async ({
    table,
    page,
    context,
    server,
  }) => {
    const unreachable = shipped('en')['refusal.unavailable'];
    await page.goto(`${server.url}/lobby/`);
    await expectBalance(page, 100_000);
    const cashier = page.getByRole('button', { name: 'Cashier' });
    await cashier.click();
    await page.locator('[data-deposit="2000"]').dblclick();
    await expect(page.getByRole('status')).toHaveText('Added to your balance: €20.00');
    await expectBalance(page, 102_000);

    // The server makes this deposit, and its answer is lost.
    await page.route('**/demo/deposits', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await expect(page.getByRole('dialog')).toBeHidden();
    await cashier.click();
    await page.locator('[data-deposit="10000"]').click();
    await expect(page.getByRole('alert')).toHaveText(unreachable);
    await page.locator('[data-deposit="10000"]').click();
    await expectBalance(page, 112_000);

    const second = await context.newPage();
    await second.goto(`${server.url}/lobby/`);
    await expectBalance(second, 112_000);
    // As a browser's page translator does.
    const limits = tile(second, 'classic').locator('dd').first();
    await limits.locator('bdi').evaluateAll((amounts) => {
      for (const amount of amounts) amount.innerHTML = `<font>${amount.textContent}</font>`;
    });
    await second.locator('[name="currency"]').selectOption('GBP');
    await expect(limits).toHaveText('£1 – £500');
    await second.locator('[name="currency"]').selectOption('EUR');
    await second.close();

    await page.getByRole('radio', { name: 'Demo money' }).check();
    await server.stop();
    await tile(page, 'classic').click();
    await expect(page.getByRole('alert')).toHaveText(unreachable);
    await expect(page.reload()).rejects.toThrow(/CONNECTION_REFUSED/);
    await page.waitForFunction(() => location.protocol === 'chrome-error:');
    await server.restart();
    await page.reload();
    table.game = page.frameLocator('iframe');
    await table.expectMeters({ balance: 112_000 });
  });

  test(
    'an idle session starts again at its round, and a top-up shows during a playback',
    { tag: '@slow' },
    async ({ host, table, page, server }) => {
      await page.goto(`${server.url}/lobby/`);
      await page.getByRole('radio', { name: 'Demo money' }).check();
      await sitDown(host, 'classic');
      await table.bet(1000, 0);
      // The cards are the server's own, so a round may end at its deal.
      await table.press('deal');
      while ((await table.button('new-bet').count()) > 0) await table.press('rebet');
      const phase = await table.game.locator('html').getAttribute('data-phase');
      await server.advance(31 * 60_000);
      await table.button(phase === 'offer' ? 'decline' : 'stand').click();
      await expect(page.getByRole('alert')).toHaveText(shipped('en')['lobby.expired']);
      await page.getByRole('button', { name: 'Try again' }).click();
      await host.useFrame('iframe');
      await table.expectPhase(phase);
      await table.finishRound();

      const balance = Number(await page.locator('[data-balance]').getAttribute('data-balance'));
      await table.press('settings history');
      await table.game.locator('dialog summary').first().click();
      await table.button('play-back').first().click();
      await table.button('cashier').click();
      await page.locator('[data-deposit="2000"]').click();
      await expectBalance(page, balance + 2000);
      await table.expectMeters({ balance: balance + 2000 });
      await table.press('end-playback');
      await table.expectMeters({ balance: balance + 2000 });
      await page.getByRole('link', { name: 'All tables' }).click();
      await expect(tile(page, 'classic')).toBeVisible();
      await expectBalance(page, balance + 2000);
    },
  );
});

test(
  'every title has its pictures, no language overflows a small phone, and axe finds no fault',
  { tag: '@slow' },
  async ({ table, page, server }) => {
    for (const name of ['banner', ...TITLE_NAMES.flatMap((title) => [title, `${title}-background`])])
      expect((await fetch(`${server.url}/titles/${name}.jpg`)).headers.get('content-type'), name).toBe(
        'image/jpeg',
      );
    await page.setViewportSize({ width: 320, height: 568 });
    await page.goto(`${server.url}/lobby/`);
    await expect(page.locator('.tile')).toHaveCount(TITLE_NAMES.length);
    await expectBalance(page, 100_000);
    for (const language of LANGUAGES) {
      await page.locator('[name="lang"]').selectOption(language);
      await expect(page.locator('html')).toHaveAttribute('lang', language);
      const overflowing = await page.evaluate(async () => {
        await document.fonts.ready;
        return [...document.querySelectorAll('html, .masthead, .words, .toolbar, .tile, .tile > *')]
          .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1)
          .map(({ textContent }) => textContent);
      });
      expect(overflowing, language).toEqual([]);
    }
    await expectNoAxeViolations(page, 'front page');
    await page.locator('.account button').click();
    await expectNoAxeViolations(page, 'cashier');
    await page.goto(`${server.url}/lobby/?play=classic&mode=real&lang=ar`);
    table.game = page.frameLocator('iframe');
    await table.expectPhase('betting');
    await expect.poll(() => page.locator('iframe').boundingBox()).toMatchObject({ width: 320, height: 568 });
    await page.setViewportSize({ width: 390, height: 750 });
    await expectNoAxeViolations(page, 'table');
  },
);

test(
  'the integration panel seats a player, tops them up, commands the game and logs what it says',
  { tag: '@slow' },
  async ({ host, table, page, server }) => {
    const balance = page.locator('[data-balance]');
    const newest = page.locator('[data-event]').first();
    await page.setViewportSize(DESKTOP.viewport);
    await page.goto(`${server.url}/lobby`);
    await page.getByRole('link', { name: 'Integration panel' }).click();
    await expect(balance).toHaveText('1,000.00 EUR');
    await page.locator('select[name="game"]').selectOption('Multihand Blackjack');
    await expect(page.frameLocator('iframe').locator('[data-box]')).toHaveCount(5);
    await page.getByLabel('Jurisdiction').selectOption('Great Britain');
    await page.getByRole('radio', { name: 'Real' }).check();
    await page.getByRole('radio', { name: 'Phone' }).check();
    await expect(newest).toContainText('currency: "GBP", decimals: 2, lang: "en", mode: "real"');
    await host.useFrame('iframe');
    expect(await table.game.evaluate(() => [innerWidth, innerHeight])).toEqual([390, 780]);
    await expect(table.game.locator('[data-figure="net"]')).toBeVisible();

    await table.press('cashier');
    await page.getByRole('button', { name: '+ 100.00 GBP' }).click();
    await expect(balance).toHaveText('1,100.00 GBP');
    await table.expectMeters({ balance: 110000 });

    await page.getByRole('button', { name: 'pause()' }).click();
    await expect(newest).toHaveAttribute('data-event', 'paused');
    await page.getByRole('button', { name: "setLanguage('ro')" }).click();
    await expect(table.game.locator('html')).toHaveAttribute('lang', 'ro');
    await expect(page.locator('pre')).toContainText("mode: 'real',\n    token: 'TOKEN',\n    lang: 'ro',");
    await page.getByRole('button', { name: 'destroy()' }).click();
    await expect(page.locator('iframe')).toHaveCount(0);
    await expectNoAxeViolations(page, 'panel');
    await page.getByRole('button', { name: 'Cashier' }).click();
    await page.getByRole('button', { name: '+ 20.00 GBP' }).click();
    await expect(balance).toHaveText('1,120.00 GBP');

    // A tab of the first release, which kept its guest in the history alone.
    await server.mint({ player: 'guest-1', currency: 'GBP', balance: 700 });
    await page.evaluate(() => history.replaceState('guest-1', ''));
    await page.reload();
    await expect(balance).toHaveText('7.00 GBP');

    await page.getByRole('radio', { name: 'Fun' }).check();
    await page.getByLabel('Currency').selectOption('BTC');
    await expect(balance).toHaveText('0.01000000 BTC');
    await host.show(await page.locator('pre').textContent());
    await host.useFrame('iframe');
    await expect(table.game.locator('[data-meter="balance"]')).toHaveText('0,01000000 BTC');
  },
);
