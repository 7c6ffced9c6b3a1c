import { expect, test } from './support/table.ts';

test('the first paint is a loading screen, whose bar moves as files arrive', async ({
  table,
  page,
  site,
}) => {
  const releases = ['assets/pixi', 'assets/index'].map((name) => {
    let release;
    site.overrides.set(name, new Promise((resolve) => (release = resolve)));
    return release;
  });
  await page.goto(table.url({ lang: 'ro' }), { waitUntil: 'commit' });
  await expect(page.getByText('Pregătim masa…')).toBeVisible();
  const progress = () => page.locator('progress').evaluate((bar) => bar.value);
  expect(await progress()).toBeLessThan(0.18);
  releases[0]();
  await expect.poll(progress).toBeGreaterThan(0.18);
  await table.expectPhase('loading');
  releases[1]();
  await table.expectPhase('betting');
  await expect(page.locator('#cover')).toBeHidden();
  await expect(page.locator('html'), "an operator's test may wait for it to be visible").toBeVisible();
});

test('one language is fetched, and no font twice over', async ({ table, site }) => {
  await table.open({ lang: 'ro_RO' });
  await expect(table.button('deal')).toHaveText('Cărți');
  expect(site.requests.filter((name) => name.startsWith('locales'))).toEqual(['locales/ro.json']);
  expect(site.requests.filter((name) => /woff2/.test(name) && !/common/.test(name))).toEqual([]);
});

test.describe('with no language asked for', () => {
  test.use({ locale: 'ro-MD' });
  test("the browser's is used", async ({ table, page }) => {
    await table.open();
    await expect(page.locator('html')).toHaveAttribute('lang', 'ro');
  });
});

test.describe('a failed load', () => {
  test.use({ expectedErrors: /Failed to (load resource|fetch dynamically)/ });

  for (const [file, tag] of [
    ['assets/index', []],
    ['assets/fun-mode', '@slow'],
    ['assets/canvas-renderer', '@slow'],
    ['locales/ro.json', '@slow'],
    ['config.json', []],
  ]) {
    test(`of ${file} says so, and a retry mends it`, { tag }, async ({ table, page, site }) => {
      site.overrides.set(file, 503);
      await table.open({ lang: 'ro', phase: 'error' });
      await expect(page.locator('#fault-message')).toHaveText(/^Jocul nu s-a putut încărca/);
      site.overrides.clear();
      await page.getByRole('button', { name: 'Încearcă din nou' }).click();
      await table.expectPhase('betting');
    });
  }

  test('is not what a missing config.json is: that is the default table, with preview off', async ({
    table,
    page,
    site,
  }) => {
    site.overrides.set('config.json', 404);
    await table.open();
    await table.expectMeters({ balance: 100000 });
    await table.open({ cards: 'AS', phase: 'error' });
    await expect(page.locator('#fault-details')).toContainText('mode=preview is off');
  });
});

test('a bad config.json names the field and the fix, as text', async ({ table, page }) => {
  await table.open({ config: { table: { rules: { decks: '<b>9</b>' } } }, phase: 'error' });
  await expect(page.locator('#fault-details')).toHaveText(
    'config.json: table.rules.decks must be a whole number from 1 to 8, not "<b>9</b>".',
  );
});

test('a table that is pasted twice into config.json is refused', async ({ table, page, site }) => {
  site.overrides.set(
    'config.json',
    Buffer.from('{ "tables": { "uk": { "jurisdiction": "GB" }, "uk": {} } }'),
  );
  await table.open({ phase: 'error' });
  await expect(page.locator('#fault-details')).toContainText('tables.uk is given twice');
});

test('config.json may be saved as UTF-16', async ({ table, site }) => {
  const config = { table: { currencies: { EUR: { funBalance: 4200 } } } };
  site.overrides.set('config.json', Buffer.from(`\uFEFF${JSON.stringify(config)}`, 'utf16le'));
  await table.open();
  await table.expectMeters({ balance: 4200 });
});

for (const [query, cause] of [
  [{ mode: 'demo' }, 'mode must be'],
  [{ mode: 'real' }, 'token is needed'],
  [{ currency: 'XYZ' }, 'currency must be one of EUR, GBP, RON, USD, not "XYZ".'],
  [{ cards: 'AS 1H' }, 'cards[1] must be a rank'],
]) {
  test(`a bad address names its cause: ${JSON.stringify(query)}`, async ({ table, page }) => {
    await table.open({ ...query, phase: 'error' });
    await expect(page.locator('#fault-details')).toContainText(cause);
  });
}

test('preview mode says so, and fun mode does not', async ({ table, page }) => {
  await table.open({ cards: 'AS' });
  await expect(page.getByText('Preview mode')).toBeVisible();
  await table.open();
  await expect(page.getByText('Preview mode')).toHaveCount(0);
});

test.describe('at a pixel ratio of 2.625', () => {
  test.use({ deviceScaleFactor: 2.625, viewport: { width: 412, height: 915 } });
  test("the canvas has the screen's own pixels", async ({ table, page }) => {
    await table.open();
    expect(await page.locator('canvas').evaluate(({ width, height }) => [width, height])).toEqual([
      1082, 2402,
    ]);
  });
});
