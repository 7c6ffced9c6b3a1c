import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../server/support/start-server.ts';
import { test } from './support/host.ts';
import { expect } from './support/table.ts';

test.use({ expectedErrors: /Failed to load resource/ });

const SCRIPTS = readdirSync('dist/web/assets')
  .filter((name) => name.endsWith('.js'))
  .map((name) => `assets/${name}`);

/** The same game as another release: each script has a new name, and the old ones are gone. */
function release(number) {
  const renamed = (text) =>
    SCRIPTS.reduce((result, name) => {
      const file = name.slice('assets/'.length, -'.js'.length);
      return result.replaceAll(`${file}.js`, `${file}-${number}.js`);
    }, text);
  return ['index.html', ...SCRIPTS].map((old) => ({
    old,
    name: renamed(old),
    body: renamed(readFileSync(join('dist/web', old), 'utf8')),
  }));
}

function deploy(site, number) {
  for (const name of site.overrides.keys()) if (name.startsWith('assets/')) site.overrides.delete(name);
  for (const { old, name, body } of release(number)) site.overrides.set(old, 404).set(name, body);
}

const mainScript = (table) => table.game.locator('script[src*="/index-"]');

/** The page looks for a still table on an interval, which this makes 50 times shorter. */
function shortenIntervals() {
  const real = setInterval;
  window.setInterval = (callback, delay) => real(callback, delay / 50);
}

test('after an upgrade of a static host, the page reloads once, between rounds, and keeps the play', async ({
  table,
  page,
  site,
}) => {
  const lookForUpgrade = () => page.waitForEvent('requestfinished', (request) => request.url() === site.url);
  async function failToGetHint() {
    await table.press('hint');
    await expect(page.locator('[data-notice="no-hint"]')).toBeVisible();
  }
  async function expectNoReload(phase) {
    await page.evaluate(() => (window.samePage = true));
    await page.waitForTimeout(400);
    await table.expectPhase(phase);
    expect(await page.evaluate(() => window.samePage)).toBe(true);
  }

  await page.addInitScript(shortenIntervals);

  await test.step('a download that merely fails is no cause', async () => {
    site.overrides.set('assets/dialog-contents', 503);
    await Promise.all([lookForUpgrade(), table.open({ cards: 'TS 9H TD 8C' })]);
    await expectNoReload('betting');
  });

  await test.step('a round is played to its end first', async () => {
    await table.bet(1000, 0);
    await table.press('deal');
    deploy(site, 2);
    await Promise.all([lookForUpgrade(), failToGetHint()]);
    await expectNoReload('play');
    await table.button('stand').click();
    await expect(mainScript(table)).toHaveAttribute('src', /-2\.js$/);
  });

  await test.step("the play money, the result, the last bets and the coach's record are kept", async () => {
    await table.expectPhase('betting');
    await expect(page.locator('[data-recent]')).toHaveAttribute('data-recent', '1000');
    await table.press('last-bets');
    await table.expectMeters({ balance: 101000, bet: 1000 });
    await table.press('review');
    await expect(page.locator('[data-review="result"]')).toHaveAttribute('data-amount', '1000');
    await table.press('close');
  });

  await test.step('it does not reload again at once', async () => {
    await table.press('deal stand');
    deploy(site, 3);
    // The sound's script is the one that this page has yet to fetch.
    await Promise.all([page.waitForResponse(/sound-player/), table.press('mute')]);
    await expectNoReload('settled');
  });

  await test.step("the player's own reload starts afresh, as ever", async () => {
    await page.reload();
    await table.expectMeters({ balance: 100000 });
  });
});

test('a game that its host has paused reloads only once it is resumed @slow', async ({
  table,
  host,
  page,
  site,
}) => {
  await page.addInitScript(shortenIntervals);
  await host.mount();
  await page.evaluate(() => window.game.pause());
  await table.expectPhase('paused');
  deploy(site, 2);
  await Promise.all([page.waitForResponse(site.url), table.press('review')]);
  await page.waitForTimeout(400);
  await expect(mainScript(table)).not.toHaveAttribute('src', /-2\.js$/);
  await page.evaluate(() => window.game.resume());
  await expect(mainScript(table)).toHaveAttribute('src', /-2\.js$/);
});

test('after an upgrade of the server, a sandboxed real-money frame reloads with its chips down @slow', async ({
  table,
  host,
  database,
}, { outputDir }) => {
  cpSync('dist/web', outputDir, { recursive: true });
  for (const { old, name, body } of release(2)) {
    rmSync(join(outputDir, old));
    writeFileSync(join(outputDir, name), body);
  }
  const options = { database, config: { tables: { main: { parentOrigins: [host.origin] } } } };
  let server = await startServer({ ...options, site: 'dist/web' });
  try {
    const { token } = await server.mint();
    await host.mount({ url: `${server.url}/`, mode: 'real', token, sandbox: 'allow-scripts' });
    await server.stop();
    server = await startServer({ ...options, site: outputDir, port: Number(new URL(server.url).port) });
    // The first press fetches the sound.
    await table.bet(1000, 0);
    await expect(mainScript(table)).toHaveAttribute('src', /-2\.js$/);
    await host.expectEvents('ready ready');
    await table.expectMeters({ balance: 100000, bet: 1000 });
    await table.press('deal');
    await table.finishRound();
    await expect(table.game.locator('[data-recent]')).toHaveCount(1);
  } finally {
    await server.close();
  }
});
