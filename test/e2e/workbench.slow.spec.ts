import { exported, shipped } from '../l10n/support.ts';
import { expectNoAxeViolations } from './support/axe.ts';
import { Workbench } from './support/workbench.ts';
import { test } from './support/server.ts';
import { expect } from './support/table.ts';

const english = shipped('en');

// A dropped file's language is looked for on the site.
test.use({ expectedErrors: /404/ });

test('the workbench, as the server gives it, shows a file of any format at once', async ({
  table,
  page,
  server,
}) => {
  const workbench = new Workbench(page);
  table.game = workbench.game;
  const deal = table.button('deal');
  await workbench.open(`${server.url}/`, { lang: 'de', size: '320x568', state: 'bets' });
  await expect(deal).toHaveText(shipped('de')['action.deal']);
  await expect(workbench.game.locator('canvas')).toBeVisible();
  await expect(page.locator('.texts')).toContainText('felt.blackjack');

  for (const format of ['xlf', 'po', 'csv', 'xlsx']) {
    const file = `from the agency.${format}`;
    await workbench.drop(
      file,
      await exported(file, { english, language: 'nl', current: { action: { deal: `Delen ${format}` } } }),
    );
    await expect(deal).toHaveText(`Delen ${format}`);
    await expect(page.getByLabel('Its language')).toHaveValue('nl');
  }

  const swedish = (word) =>
    Buffer.from(`key;translation\naction.deal;${word}\noffer.insuranceCost;Kostar {{summa}}`, 'latin1');
  await workbench.drop('sv.csv', swedish('Ge här'));
  await expect(page.getByRole('alert')).toContainText('--encoding');
  await expect(page.locator('.verdict')).toHaveText('Nothing was measured.');
  await expect(page.locator('.flags')).toHaveCount(0);
  await page.getByLabel('--encoding').fill('windows-1252');
  await page.keyboard.press('Enter');
  await expect(deal).toHaveText('Ge här');
  await workbench.drop('sv.csv', swedish('Ge då'));
  await expect(deal).toHaveText('Ge då');
  await expect(page.locator('[data-finding]'), 'the shipped Swedish fills the gaps').toHaveCount(1);
  const finding = page.locator('[data-finding="placeholders"]');
  await expect(finding).toContainText('Put back {{amount}}');
  await finding.getByRole('button', { name: 'Show' }).click();
  await expect(workbench.game.locator('[data-plaque="offer"]')).toContainText(
    shipped('sv')['offer.insurance'],
  );
  await expect(page).toHaveURL(/state=insurance/);

  await page.getByRole('radio', { name: 'Round void' }).check();
  await page.keyboard.press('ArrowDown');
  await expect(workbench.game.locator('dialog')).toHaveClass('settings');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(workbench.game.locator('dialog')).toHaveClass('rules');
  await workbench.shown();
  await expect(page.getByRole('radio', { name: 'Rules, for fun' })).toBeFocused();
  await page.getByRole('radio', { name: 'Loading' }).check();
  await workbench.shown();
  await expectNoAxeViolations(page, 'workbench');
});
