import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../../scripts/browser.ts';
import { button, deal, finishRound, openHistory, readStorage, savedRound } from '../support/page.ts';

/** Has the released page write every key that it has, and keeps the server's replies that go with them. */
export async function recordBrowser({ build, fixtures, folder, write }) {
  const flags = ['--data', join(folder, 'browser-data'), '--config', fixtures.path('config/server.json')];
  const server = await build.serve(['--demo', ...flags]);
  const browser = await chromium.launch(launchOptions('canvas'));
  const page = await browser.newPage({ locale: 'en-GB' });
  const call = async (path, options) => (await page.request.fetch(server.url + path, options)).json();
  const { token } = await call('/demo/players', { method: 'POST', data: { table: 'main' } });

  await page.goto(`${server.url}/?mode=real&token=${token}&lang=fr`);
  await changeEverySetting(page);
  await deal(page, [0, 1]);
  await finishRound(page);
  await openHistory(page);
  write('browser/saved-round.json', await savedRound(page));
  write('browser/verify.json', await build.run(['verify', fixtures.path('browser/saved-round.json')]));
  const headers = { authorization: `Bearer ${token}` };
  write('browser/replies.json', {
    session: await call('/v1/session', { method: 'POST', headers, data: {} }),
    history: await call('/v1/history', { headers }),
  });

  await page.goto(`${server.url}/?table=britain`);
  do {
    await deal(page, [0]);
    await finishRound(page);
  } while ((await page.locator('[data-figure="net"]').getAttribute('data-amount')) === '0');
  write('browser/storage.json', await readStorage(page));

  await browser.close();
  await server.stop();
}

async function changeEverySetting(page) {
  await button(page, 'settings').click();
  await page.locator('label:has([name="speed"][value="turbo"])').click();
  await page.locator('label:has([name="soundtrack"])').last().click();
  await page.locator('[name="musicVolume"]').fill('35');
  await page.locator('[name="effectsVolume"]').fill('55');
  await page.locator('[name="muted"]').check();
  await page.locator('[name="shortcuts"]').uncheck();
  await page.locator('[name="seedWords"]').fill('lucky seven');
  await page.locator('[name="language"]').selectOption('de');
  await page.locator('html[lang="de"]').waitFor();
  await button(page, 'close').click();
}
