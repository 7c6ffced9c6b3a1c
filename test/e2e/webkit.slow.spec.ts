import { expect, test } from '@playwright/test';
import { findWebKitDriver } from '../../scripts/browser.ts';
import { startServer } from '../server/support/start-server.ts';
import { isFelt } from './support/screenshot.ts';
import { serveSite } from './support/site.ts';
import { launchWebKit } from './support/webkit.ts';

/** The shares of the window that are felt, and that are as white as a card's face. */
async function look(browser) {
  const { data } = (await browser.screenshot()).png;
  const pixels = Array.from({ length: data.length / 64 }, (_, index) =>
    data.subarray(index * 64, index * 64 + 3),
  );
  const share = (matches) => pixels.filter(matches).length / pixels.length;
  return { felt: share(isFelt), white: share((colour) => colour.every((part) => part > 225)) };
}

async function playRound(browser) {
  for (const control of ['chip="1000"', 'box="0"', 'action="deal"', 'action="stand"']) {
    await browser.click(`html:not([data-phase="busy"], [data-phase="loading"]) [data-${control}]:enabled`);
  }
  await browser.text('[data-phase="settled"] [data-meter="balance"][data-amount="101000"]');
}

test('WebKit plays a fun round, and a real-money round in a sandboxed frame from another origin', async () => {
  const driver = findWebKitDriver();
  test.skip(
    !driver && !process.env.REQUIRE_WEBKIT,
    'It needs the packages webkit2gtk-driver, xvfb and xauth.',
  );
  const site = await serveSite();
  const server = await startServer({
    site: 'dist/web',
    config: { tables: { main: { parentOrigins: [new URL(site.url).origin] } } },
  });
  const { token } = await server.mint({ cards: 'KS 9H QD 8C' });
  site.overrides.set('config.json', '{ "preview": true }');
  site.overrides.set(
    'host.html',
    `<!doctype html><body style="margin:0"><div style="height:100vh"></div><script type="module">
      import { mount } from '${server.url}/embed.js';
      const options = { url: '${server.url}/', mode: 'real', token: '${token}', lang: 'ro', sandbox: 'allow-scripts' };
      const game = mount(document.querySelector('div'), options);
      window.heard = [];
      for (const name of ['ready', 'roundEnded', 'error']) game.on(name, (event) => window.heard.push(event));
    </script>`,
  );
  const browser = await launchWebKit(driver);
  try {
    await test.step('for fun, from a static host', async () => {
      await browser.goto(`${site.url}?lang=ro&mode=preview&cards=KS,9H,QD,8C`);
      await browser.text('[data-phase="betting"]');
      await expect.poll(async () => (await look(browser)).felt).toBeGreaterThan(0.3);
      const { white } = await look(browser);
      await playRound(browser);
      expect((await look(browser)).white, 'the cards are drawn').toBeGreaterThan(white + 0.01);
      await browser.click('[data-action="rules"]');
      await expect.poll(() => browser.text('dialog[open]')).toContain('99,59');
    });

    await test.step("for money, under the server's content security policy", async () => {
      await browser.goto(`${site.url}host.html`);
      await expect.poll(async () => (await look(browser)).felt).toBeGreaterThan(0.3);
      await browser.enterFrame('iframe');
      await playRound(browser);
      await browser.leaveFrame();
      await expect
        .poll(() => browser.evaluate(() => window.heard))
        .toMatchObject([
          { type: 'ready', lang: 'ro' },
          { type: 'roundEnded', mode: 'real', staked: 1000, returned: 2000, balance: 101000 },
        ]);
    });
  } finally {
    await browser.close();
    await server.close();
    site.close();
  }
});
