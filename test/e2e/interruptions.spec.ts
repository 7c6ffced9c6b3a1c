import { expect, REAL_TIME, test } from './support/table.ts';

const CARDS = 'AS 8H 6D KC 9S TC';
const BETS = [1000, 1000, 0];
const DEALT = { dealer: '6r ##', '0a': 'Ab Kb', '1a': '8r 9b' };

/** Presses Deal, and runs `interrupt` in the page as soon as the first card has landed. */
async function inMidDeal(table, interrupt = () => {}) {
  await table.bet(1000, 0, 1);
  await table.game.evaluate(`{
    window.interrupted = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (!commentary.textContent.includes('ace of spades')) return;
        watcher.disconnect();
        (${interrupt})();
        resolve(document.documentElement.dataset.phase);
      });
      watcher.observe(commentary, { childList: true });
    });
    undefined; // or evaluate would wait for the promise
  }`);
  await table.button('deal').click();
  expect(await table.game.evaluate(() => window.interrupted)).toBe('busy');
}

async function expectRightEnd(table) {
  await table.expectPhase('play');
  await table.expectCards(BETS, '', DEALT);
  await table.expectChipsOn([0, 1]);
  await table.expectMeters({ balance: 98000, bet: 2000, win: 0 });
}

const slowly = { speed: 'relaxed', muted: true };

test('losing the WebGL context in mid-deal', { tag: '@webgl-only' }, async ({ table, page }) => {
  await table.open({ cards: CARDS, settings: slowly });
  await inMidDeal(table, () => {
    window.gpu = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
    window.gpu.loseContext();
  });
  await table.expectPhase('play');
  await page.evaluate(() => window.gpu.restoreContext());
  await expectRightEnd(table);
});

test('hiding the tab in mid-deal', async ({ table, page }) => {
  // A driven browser never hides a tab, so this does what hiding does: it says so, and withholds frames.
  await page.addInitScript(() => {
    const askForFrame = requestAnimationFrame;
    const withheld = [];
    let hidden = false;
    Object.defineProperty(document, 'hidden', { get: () => hidden });
    window.requestAnimationFrame = (callback) =>
      askForFrame((time) => (hidden ? withheld.push(callback) : callback(time)));
    window.setHidden = (value) => {
      hidden = value;
      document.dispatchEvent(new Event('visibilitychange'));
      for (const callback of withheld.splice(0)) askForFrame(callback);
    };
  });
  await table.open({ cards: CARDS, settings: slowly });
  await inMidDeal(table, () => window.setHidden(true));
  await table.expectPhase('play');
  await page.evaluate(() => window.setHidden(false));
  await expectRightEnd(table);
});

async function openInSandbox(table, query) {
  const { page, site } = table;
  const style = 'position:fixed;left:0;top:0;width:100%;height:100%;border:0';
  site.overrides.set(
    'host.html',
    `<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" style="${style}" src="${table.url(query)}"></iframe>`,
  );
  await page.goto(`${site.url}host.html`);
  table.game = page.frames()[1];
  await table.expectPhase('betting');
}

// These come from outside the page, so the deal must last long enough for them to land in it.
test.describe('in real time', () => {
  test.use(REAL_TIME);

  test('turning the screen in mid-deal', { tag: ['@webgl', '@slow'] }, async ({ table, page }) => {
    await table.open({ cards: CARDS, settings: slowly });
    await inMidDeal(table);
    await page.setViewportSize({ width: 900, height: 500 });
    await page.setViewportSize({ width: 600, height: 1000 });
    await expectRightEnd(table);
  });

  for (const [name, away] of [
    ['moving the iframe off screen', { top: '5000px' }],
    ['taking the iframe out of the display', { display: 'none' }],
  ]) {
    test(`${name} in mid-deal`, { tag: '@slow' }, async ({ table, page }) => {
      const restyle = (style) =>
        page.locator('iframe').evaluate((frame, style) => void Object.assign(frame.style, style), style);
      await openInSandbox(table, { cards: CARDS });
      await inMidDeal(table);
      await restyle(away);
      await table.expectPhase('play');
      await restyle({ top: '0', display: 'block' });
      await expectRightEnd(table);
    });
  }
});

test('where storage throws, settings last for the page', async ({ table }) => {
  await openInSandbox(table, { cards: 'AS 9H KD 9C' });
  await expect(table.game.evaluate(() => localStorage)).rejects.toThrow(/sandboxed/);
  await table.press('settings');
  await table.game.getByRole('radio', { name: 'Turbo' }).check();
  await table.press('close');
  await table.bet(1000, 1);
  await table.press('deal settings');
  await expect(table.game.getByRole('radio', { name: 'Turbo' })).toBeChecked();
  await table.expectMeters({ balance: 101500 });
});

test('damaged stored settings lose only what is damaged', async ({ table, page }) => {
  await table.open({ settings: { version: 1, speed: 'warp', muted: true, effectsVolume: 900 } });
  await table.press('settings');
  await expect(page.getByRole('radio', { name: 'Normal' })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'Mute' })).toBeChecked();
});
