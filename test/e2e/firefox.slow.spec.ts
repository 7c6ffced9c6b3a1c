import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../scripts/browser.ts';
import { startServer } from '../server/support/start-server.ts';
import { isFelt, Screenshot } from './support/screenshot.ts';
import { serveSite } from './support/site.ts';

// Playwright drives only its own build of Firefox. Puppeteer drives the one that people have.
test('Firefox plays a real-money round in a sandboxed frame from another origin', async () => {
  const executablePath = findFirefox();
  test.skip(
    !executablePath && !process.env.REQUIRE_FIREFOX,
    'Firefox is not installed. FIREFOX_PATH names it.',
  );
  const host = await serveSite();
  const server = await startServer({
    site: 'dist/web',
    config: { tables: { main: { parentOrigins: [new URL(host.url).origin] } } },
  });
  const { token } = await server.mint({ cards: 'TS 9H TD 8C' });
  host.overrides.set(
    'host.html',
    `<!doctype html><div style="height:560px"></div><script type="module">
      import { mount } from '${server.url}/embed.js';
      const options = { url: '${server.url}/', mode: 'real', token: '${token}', lang: 'ro', sandbox: 'allow-scripts' };
      const game = mount(document.querySelector('div'), options);
      for (const name of ['ready', 'roundEnded', 'error']) game.on(name, (event) => (window.heard = event));
    </script>`,
  );
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 60_000 });
  try {
    const page = await browser.newPage();
    const heard = () => page.evaluate(() => window.heard);
    await page.goto(`${host.url}host.html`);
    await expect.poll(heard).toMatchObject({ type: 'ready', lang: 'ro' });
    const colour = async () =>
      new Screenshot(Buffer.from(await page.screenshot()), page.viewport().width).colourAt({
        x: 170,
        y: 200,
      });
    await expect.poll(async () => isFelt(await colour())).toBe(true);
    const [, game] = page.frames();
    for (const control of ['chip="1000"', 'box="0"', 'action="deal"', 'action="stand"']) {
      await (await game.waitForSelector(`[data-${control}]:enabled`)).click();
    }
    await expect.poll(heard).toEqual({
      type: 'roundEnded',
      mode: 'real',
      game: 'classic',
      roundId: expect.any(String),
      staked: 1000,
      returned: 2000,
      balance: 101000,
    });
  } finally {
    await browser.close();
    await server.close();
    host.close();
  }
});
