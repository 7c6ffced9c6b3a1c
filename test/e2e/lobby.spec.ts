import { demoConfig } from '../../src/server/demo.ts';
import { expectNoAxeViolations } from './support/axe.ts';
import { test } from './support/host.ts';
import { DESKTOP, expect } from './support/table.ts';

test.use({ ...DESKTOP, serverConfig: demoConfig(), reducedMotion: 'reduce' });

test(
  'the lobby seats a player, tops them up, commands the game and logs what it says',
  { tag: '@slow' },
  async ({ host, table, page, server }) => {
    const balance = page.locator('[data-balance]');
    const newest = page.locator('[data-event]').first();
    await page.goto(`${server.url}/lobby`);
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
    await expectNoAxeViolations(page, 'lobby');
    await page.reload();
    await expect(balance).toHaveText('1,100.00 GBP');

    await page.getByRole('radio', { name: 'Fun' }).check();
    await page.getByLabel('Currency').selectOption('BTC');
    await expect(balance).toHaveText('0.01000000 BTC');
    await host.show(await page.locator('pre').textContent());
    await host.useFrame('iframe');
    await expect(table.game.locator('[data-meter="balance"]')).toHaveText('0,01000000 BTC');
  },
);
