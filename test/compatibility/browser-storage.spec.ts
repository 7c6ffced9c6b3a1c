import { test as base, expect } from '@playwright/test';
import { current } from './support/build.ts';
import { VERSIONS } from './support/fixtures.ts';
import { button, hostSite, openHistory, readStorage, savedRound } from './support/page.ts';

const SETTINGS = 'blackjack-table.settings';
const AWAY_SECONDS = 300;

for (const fixtures of VERSIONS) {
  const stored = fixtures.json('browser/storage.json');

  const test = base.extend({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    site: async ({}, use) => {
      const site = await hostSite(current, fixtures.json('config/server.served.json'));
      await use(site);
      site.close();
    },
  });

  test.describe(`what the ${fixtures.version} page stored`, () => {
    test('gives the same settings, and proves the round that the device saw', async ({ page, site }) => {
      const settings = stored.local[SETTINGS];
      for (const [route, json] of Object.entries(fixtures.json('browser/replies.json'))) {
        await page.route(`${site.url}/v1/${route}*`, (request) => request.fulfill({ json }));
      }
      await restore(page, { local: stored.local });
      await page.goto(`${site.url}/?mode=real&token=any&lang=${settings.launchLanguage}`);

      await button(page, 'settings').click();
      await expect(page.locator('html')).toHaveAttribute('lang', settings.language);
      for (const name of ['speed', 'soundtrack']) {
        await expect(page.locator(`[name="${name}"]:checked`)).toHaveValue(settings[name]);
      }
      for (const name of ['musicVolume', 'effectsVolume', 'seedWords']) {
        await expect(page.locator(`[name="${name}"]`)).toHaveValue(String(settings[name]));
      }
      for (const name of ['muted', 'shortcuts']) {
        await expect(page.locator(`[name="${name}"]`)).toBeChecked({ checked: settings[name] });
      }

      // What is written back must still suit the release, in case the operator goes back to it.
      await page.locator('[name="effectsVolume"]').fill('10');
      await expect
        .poll(async () => (await readStorage(page)).local)
        .toMatchObject({ ...stored.local, [SETTINGS]: { ...settings, effectsVolume: 10 } });

      await button(page, 'close').click();
      await openHistory(page);
      await expect(page.locator('[data-check]')).toHaveAttribute('data-check', 'passed');
      expect(await savedRound(page)).toEqual(fixtures.json('browser/saved-round.json'));
    });

    for (const place of ['session', 'history']) {
      test(`goes on with the sitting in the tab's ${place}`, async ({ page, site }) => {
        const [[key, sitting]] = Object.entries(stored[place]);
        const shiftMs = Date.now() - AWAY_SECONDS * 1000 - sitting.seenAt;
        const shifted = Object.entries(sitting).map(([name, value]) => [
          name,
          name.endsWith('At') ? value + shiftMs : value,
        ]);
        await restore(page, { [place]: { [key]: Object.fromEntries(shifted) } });
        await page.goto(`${site.url}/?table=britain`);

        await expect(page.locator('[data-figure="net"]')).toHaveAttribute('data-amount', `${sitting.net}`);
        const played = await page.locator('[data-figure="time-played"]').getAttribute('data-amount');
        expect(Number(played)).toBeGreaterThanOrEqual(AWAY_SECONDS);
      });
    }
  });
}

function restore(page, storage) {
  return page.addInitScript(({ local = {}, session = {}, history: state }) => {
    for (const [key, value] of Object.entries(local)) localStorage.setItem(key, JSON.stringify(value));
    for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, JSON.stringify(value));
    if (state) history.replaceState(state, '');
  }, storage);
}
