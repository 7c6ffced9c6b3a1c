import manifest from '../../package.json' with { type: 'json' };
import { localeOf } from '../client/setting.ts';
import { DESKTOP, expect, test } from './support/table.ts';

/** All that was written on the two widest canvases: the table with its sign, and then the felt's text. */
async function watchFelt(page) {
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.printed = '';
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      if (this.canvas.width >= innerWidth * 0.35) window.printed += text;
      fillText.call(this, text, ...rest);
    };
  });
  return () => page.evaluate(() => window.printed.replace(/\s/g, ' '));
}

test('the felt and the rules page speak Romanian', async ({ table, page }) => {
  await page.setViewportSize(DESKTOP.viewport);
  const felt = await watchFelt(page);
  await table.open({ lang: 'ro', currency: 'ron' });
  expect(await felt()).toBe(
    'MIN1 RONMAX500 RONBlackjackBLACKJACK PLĂTEȘTE 3 LA 2Crupierul trage până la 16 și se oprește la 17ASIGURAREA PLĂTEȘTE 2 LA 1',
  );
  const { feltText } = (await table.setting()).layout;
  const title = (await table.screenshot()).patch(
    { x: feltText.x, y: feltText.y + feltText.radius - feltText.height * 0.8 },
    [-80, -14, 80, 14],
  );
  expect(title.flat().filter(([r]) => r > 200).length, 'the print is on the screen').toBeGreaterThan(1500);

  await table.press('rules');
  const rules = page.getByRole('dialog', { name: 'Regulile jocului' });
  await expect(rules).toContainText('6 pachete');
  await expect(rules).toContainText(/este de 99,59\s%/);
  await expect(rules).toContainText('între 1 RON și 500 RON');
  await expect(rules.getByRole('row', { name: 'Insurance Asigurare' })).toHaveCount(1);
  await expect(rules).toContainText(`Versiunea jocului: ${manifest.version}.`);
  await expect(rules).not.toContainText(/\{\{|rules\./);
});

test('the glossary gives each translation of an English word', async ({ table, page }) => {
  await table.open({ lang: 'de' });
  await table.press('rules');
  await expect(page.getByRole('row', { name: /^Win / })).toHaveText(['WinGewinn', 'WinGewonnen']);
});

test("the felt and the rules page follow the operator's rules", async ({ table, page }) => {
  const felt = await watchFelt(page);
  const rules = { decks: 8, dealerHitsSoft17: true, doubleAfterSplit: false };
  const currencies = { mBTC: { decimals: 3, min: 200, max: 125500 } };
  await table.open({ config: { table: { rules, currencies } }, cards: '8S 6H 8D AC 3S TH 4S' });
  expect(await felt()).toContain(
    'MINmBTC 0.200MAXmBTC 125.500BlackjackBLACKJACK PAYS 3 TO 2Dealer draws to 16 and hits soft 17INSURANCE PAYS 2 TO 1',
  );
  await table.bet(1000, 1);
  await table.press('deal split');
  await expect(table.button('double')).toBeDisabled();

  await table.press('rules');
  const dialog = page.getByRole('dialog');
  for (const text of [
    '8 decks',
    'and on a soft 17',
    'You may not double after a split.',
    'A malfunction voids',
    'the return to player is 99.27%.',
  ]) {
    await expect(dialog).toContainText(text);
  }
  await expect(dialog.getByRole('table')).toHaveCount(0);
  for (const [action, name] of Object.entries(localeOf('en').action)) {
    await expect(
      dialog
        .getByRole('listitem')
        .filter({ has: page.getByText(name, { exact: true }) })
        .locator('svg'),
    ).toHaveCount(action === 'surrender' ? 0 : 1);
  }
  await page.keyboard.press('Escape');
  await table.press('stand stand');
  await table.expectMeters({ balance: 98000, win: 0 });
});

test('the cedilla letters of older Romanian texts are in the fonts', async ({ table, page, site }) => {
  site.overrides.set(
    'locales/ro.json',
    JSON.stringify(localeOf('ro')).replaceAll('ș', 'ş').replaceAll('ț', 'ţ'),
  );
  await table.open({ lang: 'ro' });
  const fromFallback = await page.evaluate(() => {
    const brush = new OffscreenCanvas(1, 1).getContext('2d');
    const width = (font, letter) => Object.assign(brush, { font }).measureText(letter).width;
    return ['Barlow Semi Condensed', 'FeltText Display'].flatMap((family) =>
      [...'şŞţŢșȘțȚ'].filter(
        (letter) => width(`700 99px "${family}", monospace`, letter) === width('700 99px monospace', letter),
      ),
    );
  });
  expect(fromFallback).toEqual([]);
});

test('settings are remembered', async ({ table, page }) => {
  await table.open({ settings: null });
  await table.press('settings');
  await expect(page.getByRole('radio', { name: 'Normal' })).toBeChecked();
  await page.getByRole('radio', { name: 'Fast' }).check();
  await page.getByRole('slider', { name: 'Effects volume' }).fill('35');
  await table.press('close mute');
  await page.reload();
  await expect(table.button('mute')).toHaveAttribute('aria-pressed', 'true');
  await table.press('settings');
  await expect(page.getByRole('radio', { name: 'Fast' })).toBeChecked();
  await expect(page.getByRole('slider', { name: 'Effects volume' })).toHaveValue('35');
});

test('an operator can hide settings', async ({ table, page }) => {
  await table.open({ config: { table: { settings: { speed: false, soundtrack: false } } } });
  await table.press('settings');
  await expect(page.getByRole('slider')).toHaveCount(1);
  await expect(page.getByRole('radio')).toHaveCount(0);
});
