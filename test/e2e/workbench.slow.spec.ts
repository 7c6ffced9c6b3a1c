import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../cli/run.ts';
import { exported, imported, shipped } from '../l10n/support.ts';
import { expectNoAxeViolations } from './support/axe.ts';
import { Workbench } from './support/workbench.ts';
import { test } from './support/server.ts';
import { expect } from './support/table.ts';

const [english, german, romanian] = ['en', 'de', 'ro'].map(shipped);

// A language's own file is looked for on the site.
test.use({ expectedErrors: /404/, viewport: { width: 1100, height: 700 }, timeScale: 1 });

const field = (page, key) => page.locator(`textarea[name="${key}"]`);
const pressOn = async (page, locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
};

test('a regional language is edited on the table, kept, and downloaded for an import', async ({
  table,
  page,
}, { outputDir }) => {
  table.site.overrides.set('locales/de-AT.json', '{ "action": { "accept": "Jo" } }');
  const workbench = new Workbench(page);
  await workbench.open(table.site.url, {
    lang: 'de-AT',
    size: '320x568',
    state: 'insurance',
    measure: 'off',
  });
  const key = 'offer.insuranceCost';
  const cost = workbench.game.locator('[data-plaque="offer"] .detail');
  const mark = page.locator(`.mark[data-key="${key}"]`);
  await expect(page.locator('.progress')).toHaveText(/^1 of \d+ translated, \d+ from German$/);
  await expect(page.locator(`.texts [data-key="${key}"]`)).toContainText('From German');
  await expect(mark).toHaveAttribute('data-fallback', 'de');
  await expect(page.locator('.mark[data-key="action.accept"][data-fallback]')).toHaveCount(0);

  await pressOn(page, cost);
  await expect(field(page, key)).toBeFocused();
  await page.keyboard.insertText('Macht {{amount}');
  await expect(page.locator('.editor [data-finding]')).toContainText('Put back {{amount}}');
  await workbench.shown();
  await expect(cost, 'a broken text never reaches the table').toContainText('Kostet');
  await page.keyboard.press('}');
  await expect(cost).toHaveText(/^Macht €\s12,50$/);
  await expect(mark).not.toHaveAttribute('data-fallback');
  await page.keyboard.press('Control+z');
  await expect(cost).toContainText('Kostet');
  await page.getByRole('button', { name: 'Redo' }).click();
  await expectNoAxeViolations(page, 'the editor');

  await workbench.choose({ lang: 'fr' });
  await expect(cost).not.toContainText('Macht');
  await page.reload();
  await workbench.shown();
  await workbench.choose({ lang: 'de-AT', currency: 'KWD' });
  await expect(cost).toHaveText(/^Macht KWD\s12,500$/);

  // A text of the lobby is found in the list, which opens a state that shows it.
  await page.getByRole('searchbox').fill('blackjack ROOM');
  await page.getByRole('button', { name: 'Measure all states' }).click();
  await workbench.measured();
  await page.locator('.texts [data-key="lobby.heading"] button').click();
  await page.keyboard.insertText('Das Blackjack-Stüberl');
  await expect(workbench.lobby.locator('h1')).toHaveText('Das Blackjack-Stüberl');

  const edited = { [key]: 'Macht {{amount}}', 'lobby.heading': 'Das Blackjack-Stüberl' };
  const dir = join(outputDir, 'locales');
  mkdirSync(dir, { recursive: true });
  let file;
  for (const format of ['CSV', 'Tab-separated', 'XLIFF 1.2', 'XLIFF 2.0', 'gettext', 'i18next', 'Excel']) {
    await page.getByText('Download', { exact: true }).dispatchEvent('click');
    const button = page.getByRole('button', { name: format });
    const [download] = await Promise.all([page.waitForEvent('download'), button.dispatchEvent('click')]);
    file = join(outputDir, download.suggestedFilename());
    await download.saveAs(file);
    const { texts, leftOut } = await imported(file, readFileSync(file), {
      english,
      language: 'de-AT',
      inherited: german,
    });
    expect({ texts, leftOut }, format).toEqual({ texts: { ...edited, 'action.accept': 'Jo' }, leftOut: [] });
  }
  expect(run(['locale', 'import', 'de-AT', file, '--dir', dir, '--strict']).status).toBe(0);
  expect(JSON.parse(readFileSync(join(dir, 'de-AT.json'), 'utf8')).lobby).toEqual({
    heading: edited['lobby.heading'],
  });
});

test('as the server gives it, the workbench takes a good file, refuses a wrong one, and loses no edit', async ({
  table,
  page,
  server,
}) => {
  const workbench = new Workbench(page);
  table.game = workbench.game;
  const deal = table.button('deal');
  const language = page.locator('[name="lang"]');
  await workbench.open(`${server.url}/`, { lang: 'ro', size: '320x568', state: 'bets', measure: 'off' });
  await expect(workbench.game.locator('canvas')).toBeVisible();

  await workbench.drop('ro.json', readFileSync('locales/de.json'));
  await expect(page.getByRole('alert')).toContainText(/Nothing was changed.*German/);
  await expect(page.locator('.changed li')).toHaveCount(0);
  await expectNoAxeViolations(page, 'a refused file');
  await page.getByRole('button', { name: 'Take it anyway' }).click();
  await expect(deal).toHaveText(german['action.deal']);
  await page.getByRole('button', { name: 'Undo' }).first().click();
  await expect(deal).toHaveText(romanian['action.deal']);

  // The name stays, and the language is read again.
  for (const [code, word] of [
    ['it', 'Dai le carte'],
    ['sv', 'Ge nu'],
  ]) {
    await workbench.drop(
      'job.xlf',
      await exported('job.xlf', { english, language: code, current: { action: { deal: word } } }),
    );
    await expect(language).toHaveValue(code);
    await expect(deal).toHaveText(word);
    await expect(page.locator('.changed :is(del, ins)')).toHaveText([shipped(code)['action.deal'], word]);
  }

  const swedish = (word) =>
    Buffer.from(`key;translation\naction.deal;${word}\noffer.insuranceCost;Kostar {{summa}}\n`, 'latin1');
  await workbench.drop('sv.csv', swedish('Ge här'));
  await expect(page.getByRole('alert')).toContainText('--encoding');
  await expect(deal, 'the file before it stays').toHaveText('Ge nu');
  await page.getByLabel('--encoding').fill('windows-1252');
  await page.keyboard.press('Enter');
  await expect(deal).toHaveText('Ge här');
  await page.reload();
  await expect(deal).toHaveText('Ge här');

  await pressOn(page, deal.locator('bdi').first());
  await field(page, 'action.deal').fill('Min text');
  await workbench.drop('sv.csv', swedish('Ge då'));
  await expect(page.locator('.taken')).toContainText('Your edits stand in place of 1');
  await expect(deal).toHaveText('Min text');
  await page.getByRole('button', { name: 'Use the file’s texts' }).click();
  await expect(deal).toHaveText('Ge då');

  await workbench.check('tab', 'problems');
  await expect(page.locator('[data-finding]')).toHaveText([/Left out.*Put back \{\{amount\}\}/]);
  await page.getByRole('radio', { name: 'Round void' }).check();
  await page.keyboard.press('ArrowDown');
  await expect(workbench.game.locator('dialog')).toHaveClass('settings');
  await workbench.shown();
  await expect(page.getByRole('radio', { name: 'Settings', exact: true })).toBeFocused();
});
