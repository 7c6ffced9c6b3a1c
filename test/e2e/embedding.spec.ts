import { mkdirSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { shipped } from '../l10n/support.ts';
import { codeBlockIn, test } from './support/host.ts';
import { callApi } from './support/server.ts';
import { expect } from './support/table.ts';

const MANUAL = 'docs/embedding.md';
const WIN = 'TS 9H TD 8C';
const LINKS = (url) => ({ lobbyUrl: `${url}config.json?lobby`, depositUrl: `${url}config.json?deposit` });

test.use({ reducedMotion: 'reduce' });

async function openFromDisk(page, html) {
  mkdirSync(test.info().outputDir, { recursive: true });
  const file = test.info().outputPath('casino.html');
  writeFileSync(file, html);
  await page.goto(pathToFileURL(file).href);
}

test("the manual's first snippet runs as it is written, from a file on disk", async ({
  host,
  table,
  page,
  server,
}) => {
  const snippet = codeBlockIn(MANUAL, 'html');
  expect(snippet.split('\n').length).toBeLessThanOrEqual(10);
  // The port is the one thing in it that a test cannot have.
  await openFromDisk(page, snippet.replaceAll('http://127.0.0.1:8080', server.url));
  await host.useFrame('iframe');
  await table.expectPhase('betting');
  await expect(table.game.locator('html')).toHaveAttribute('lang', 'ro');
  const logged = page.waitForEvent('console', (message) => message.type() === 'log');
  await table.bet(1000, 0);
  await table.press('deal');
  await table.finishRound();
  const returned = Number(await table.game.locator('[data-meter="win"]').getAttribute('data-amount'));
  expect((await logged).text()).toBe(`1000 ${returned} ${99000 + returned}`);
});

test("the manual's own iframe, with no module, shakes hands and pauses the game", async ({
  host,
  table,
  site,
}) => {
  await host.show(
    codeBlockIn(MANUAL, 'html', '## The messages')
      .replaceAll('https://games.example/', site.url)
      .replaceAll('https://games.example', new URL(site.url).origin),
  );
  await host.useFrame('iframe');
  await table.expectPhase('paused');
});

test('a round is reported as it is shown, and a pause in mid-round waits for its end', async ({
  host,
  table,
  page,
}) => {
  await host.mount({ cards: WIN });
  await table.bet(1000, 0);
  await table.press('deal');
  await page.evaluate(() => (window.game.pause(), window.game.setMuted(true)));
  // Commands keep their order, so the pause has been heard by now.
  await expect(table.button('mute')).toHaveAttribute('aria-pressed', 'true');
  await table.expectPhase('play');
  await host.expectEvents('ready roundStarted balanceChanged');

  await table.game.evaluate(() => {
    const send = MessagePort.prototype.postMessage;
    window.winMeter = {};
    MessagePort.prototype.postMessage = function (message) {
      window.winMeter[message.type] = document.querySelector('[data-meter="win"]').dataset.amount;
      send.call(this, message);
    };
  });
  await table.press('stand');
  await table.expectPhase('paused');
  const mode = 'preview';
  expect(
    await host.expectEvents('ready roundStarted balanceChanged balanceChanged roundEnded paused'),
  ).toEqual([
    { type: 'ready', mode, balance: 100000, currency: 'EUR', decimals: 2, lang: 'en' },
    { type: 'roundStarted', mode, game: 'classic', staked: 1000, balance: 99000, resumed: false },
    { type: 'balanceChanged', mode, balance: 99000 },
    { type: 'balanceChanged', mode, balance: 101000 },
    { type: 'roundEnded', mode, game: 'classic', staked: 1000, returned: 2000, balance: 101000 },
    { type: 'paused', mode },
  ]);
  expect(await table.game.evaluate(() => window.winMeter)).toMatchObject({
    balanceChanged: '2000',
    roundEnded: '2000',
  });
  await expect(table.button('rebet')).toBeDisabled();
  await page.keyboard.press('r');
  await expect(table.game.locator('[data-notice="paused"]')).toBeVisible();

  await page.evaluate(() => window.game.resume());
  await table.expectPhase('settled');
  expect((await host.events()).slice(6)).toEqual([{ type: 'resumed', mode }]);
});

test(
  'commands sent before the game is ready are kept, and hold through a reload of the frame',
  { tag: '@slow' },
  async ({ host, table, page, site }) => {
    // As some hosts answer for a missing file, and with no error on the console.
    site.overrides.set('locales/xx.json', '<!doctype html>');
    await host.mount({
      first: "game.pause(); game.setMuted(true); game.setLanguage('ro_RO')",
      phase: 'paused',
    });
    await expect(table.game.locator('[data-notice="paused"]')).toHaveText('Jocul este în pauză.');
    await expect(table.button('mute')).toHaveAttribute('aria-pressed', 'true');
    await table.game.evaluate(() => location.reload());
    await host.expectEvents('ready paused ready paused');
    await expect(table.game.locator('html')).toHaveAttribute('lang', 'ro');

    await page.evaluate(() => (window.game.setLanguage('xx'), window.game.setMuted('yes')));
    await expect
      .poll(async () =>
        (await host.events())
          .slice(4)
          .map(({ code, fatal }) => `${code} ${fatal}`)
          .sort(),
      )
      .toEqual(['command false', 'language false']);

    // What was refused is not sent again, and the language before it still stands.
    await table.game.evaluate(() => location.reload());
    await expect
      .poll(async () => (await host.events()).slice(6).map(({ type }) => type))
      .toEqual(['ready', 'paused']);
    await expect(table.game.locator('html')).toHaveAttribute('lang', 'ro');
    expect(site.requests.filter((name) => name === 'locales/xx.json')).toHaveLength(1);

    await page.evaluate(() => (window.game.setMuted(false), window.game.resume()));
    await table.expectPhase('betting');
    await expect(table.button('mute')).toHaveAttribute('aria-pressed', 'false');
    expect(await table.game.evaluate(() => localStorage['blackjack-table.settings'] ?? '')).not.toContain(
      'muted":true',
    );

    // Nor does a reload undo the player's own choice.
    await table.press('settings');
    await table.game.locator('dialog select[name="language"]').selectOption('de');
    await expect(table.game.locator('html')).toHaveAttribute('lang', 'de');
    await page.evaluate(
      () => new Promise((resolve) => (window.game.on('paused', resolve), window.game.pause())),
    );
    await table.game.evaluate(() => location.reload());
    await expect
      .poll(async () => (await host.events()).slice(8).map(({ type, lang = type }) => lang))
      .toEqual(['resumed', 'paused', 'de', 'paused']);
    await expect(table.game.locator('[data-notice="paused"]')).toHaveText(shipped('de')['notice.paused']);
    expect(site.requests.findLast((name) => name.startsWith('locales/'))).toBe('locales/de.json');
  },
);

test(
  'two games do not hear each other or a stranger, and destroy leaves nothing',
  { tag: '@slow' },
  async ({ host, table, page }) => {
    await host.show('');
    const cdp = await page.context().newCDPSession(page);
    const listeners = async () => {
      const { result } = await cdp.send('Runtime.evaluate', { expression: 'window' });
      const found = await cdp.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
      return found.listeners.filter(({ type }) => type === 'message').length;
    };
    await host.mount({ name: 'other' });
    const other = table.game;
    await host.mount({ first: 'game.pause()', phase: 'paused' });
    expect(await listeners()).toBe(2);

    // From the right origin but the wrong window, each way.
    await other.evaluate(() => {
      const channel = { protocol: 'blackjack-table', version: 1 };
      const { port1, port2 } = new MessageChannel();
      parent.frames[1].postMessage({ ...channel, type: 'connect' }, '*', [port2]);
      port1.postMessage({ ...channel, type: 'resume' });
      parent.postMessage({ ...channel, type: 'failed', code: 'crash', message: '' }, '*');
    });
    // From the right window, but with no port.
    await page.evaluate(() =>
      frames[1].postMessage({ protocol: 'blackjack-table', version: 1, type: 'resume' }, '*'),
    );
    await host.expectEvents('ready error', 'other');
    await page.evaluate(() => window.game.setMuted(true));
    await expect(table.button('mute')).toHaveAttribute('aria-pressed', 'true');
    await table.expectPhase('paused');
    await expect(other.locator('html')).toHaveAttribute('data-phase', 'betting');

    // From the right window, which has gone to the wrong origin.
    await table.game.evaluate((url) => location.assign(url), host.site.url);
    await table.game.waitForURL(host.site.url);
    await table.expectPhase('betting');
    expect((await host.expectEvents('ready paused error'))[2].message).toContain('No game answered');

    await page.evaluate(() => {
      for (const game of [window.game, window.other, window.game]) game.destroy();
      window.game.pause();
    });
    expect([await listeners(), await page.locator('body div *').count()]).toEqual([0, 0]);
  },
);

test(
  'in a sandbox, under the published policy, with the wheel over the chips',
  { tag: '@slow' },
  async ({ host, table, page, server }) => {
    const policy = (await fetch(server.url)).headers.get('content-security-policy');
    const ownHost = ` ${server.url.replace('http:', 'https:')} ${server.url}`;
    expect(policy.split(ownHost).length, "the host goes with each 'self'").toBe(
      policy.split("'self'").length,
    );
    expect(policy.replaceAll(ownHost, '').replace(/'sha256-.+?'/g, "'sha256-…'")).toBe(
      codeBlockIn(MANUAL, 'text', '## Content security policy').replaceAll('\n', ' '),
    );

    await host.mount({
      url: `${server.url}/`,
      cards: WIN,
      sandbox: 'allow-scripts',
      ignoredEvents: ['link', 'exit'],
      ...LINKS(host.site.url),
    });
    await expect(table.game.evaluate(() => localStorage)).rejects.toThrow(/sandboxed/);
    expect(await table.game.evaluate(() => document.fullscreenEnabled)).toBe(true);
    await page.evaluate(() => (document.body.style.height = '4000px'));
    await table.game.locator('.rail').hover();
    await page.mouse.wheel(0, 120);
    await expect(table.game.locator('[data-chip="5000"]')).toHaveAttribute('aria-pressed', 'false');
    await expect(table.game.locator('[data-chip="10000"]')).toBeVisible();
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await table.bet(1000, 0);
    await table.press('deal hint');
    await expect(table.button('stand')).toHaveAttribute('data-best');
    await table.press('stand cashier');
    const heard = await host.expectEvents(
      'ready roundStarted balanceChanged balanceChanged roundEnded cashier',
    );
    expect(heard.at(-1)).toEqual({ type: 'cashier', mode: 'preview', url: LINKS(host.site.url).depositUrl });
    expect(page.url()).toMatch(/host\.html$/);

    // Nobody listens for this one, so the module follows the link.
    await table.button('exit').click();
    await page.waitForURL(LINKS(host.site.url).lobbyUrl);
  },
);

test('a link that is not http or https gets no button, unless the host listens', async ({
  host,
  table,
  page,
}) => {
  await host.mount({
    lobbyUrl: 'javascript:alert(1)',
    depositUrl: 'data:text/html,x',
    ignoredEvents: ['cashier'],
  });
  await table.press('exit');
  expect(await host.expectEvents('ready exit')).toContainEqual({ type: 'exit', mode: 'fun' });
  await expect(table.button('cashier')).toHaveCount(0);
  const mounting = page.evaluate(
    async (module) => (await import(module)).mount(document.body, { url: 'javascript:alert(1)' }),
    `${table.site.url}embed.js`,
  );
  await expect(mounting).rejects.toThrow(/http or https/);
});

test('an element with no height gets a shape that the game fits', async ({ host, page }) => {
  await host.mount({ phase: null });
  await page.evaluate(() => (document.querySelector('div').style.height = ''));
  for (const [width, height] of [
    [640, 360],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height: 700 });
    await expect.poll(() => page.locator('iframe').boundingBox()).toMatchObject({ width, height });
  }
});

test(
  'a round goes on after its host has shrunk the frame to almost nothing',
  { tag: '@slow' },
  async ({ host, table, page }) => {
    await host.mount({ cards: WIN });
    await table.bet(1000, 0);
    await table.press('deal');
    for (const [width, height] of [
      [1, 1],
      [300, 150],
      [800, 450],
    ]) {
      await page
        .locator('iframe')
        .evaluate(
          (frame, css) => (frame.style.cssText = css),
          `width:${width}px;height:${height}px;border:0`,
        );
      await table.game.waitForFunction(
        (least) => document.querySelector('canvas').width === least,
        Math.max(240, width),
      );
    }
    await table.press('stand');
    await table.expectMeters({ win: 2000 });
  },
);

test.describe('a game that fails to load gives the host an error', () => {
  test.use({ expectedErrors: /Failed to load resource/ });
  for (const [what, file, answer, error] of [
    ['its page', 'index.html', 404, { code: 'load', message: expect.stringContaining('No game answered') }],
    ['its script', 'assets/index', 500, { code: 'load', message: expect.stringContaining('assets/') }],
    [
      'its configuration',
      'config.json',
      '{"table":{"jurisdiction":"UK"}}',
      { code: 'config', message: expect.stringContaining('one of GB') },
    ],
  ]) {
    test(what, async ({ host, site }) => {
      site.overrides.set(file, answer);
      await host.mount({ phase: null });
      expect(await host.expectEvents('error')).toEqual([
        { type: 'error', mode: 'fun', fatal: true, ...error },
      ]);
    });
  }
});

test.describe('in real mode', () => {
  test.use({ expectedErrors: /frame-ancestors|opened from disk/ });

  test(
    "the round's events name it as its history does, which offers Save only if the sandbox allows it",
    { tag: '@slow' },
    async ({ host, table, server }) => {
      await server.restart({ tables: { main: { game: 'european', parentOrigins: ['*'] } } });
      const { token } = await server.mint();
      const options = { url: `${server.url}/`, mode: 'real', token };
      await host.mount({ ...options, sandbox: 'allow-scripts' });
      await table.bet(1000, 0);
      await table.press('deal');
      await table.finishRound();
      const [{ id }] = (await callApi(server, token, '/v1/history')).rounds;
      await expect
        .poll(async () => (await host.events()).filter(({ type }) => type.startsWith('round')))
        .toMatchObject(
          ['roundStarted', 'roundEnded'].map((type) => ({ type, roundId: id, game: 'european' })),
        );
      await table.press('settings history');
      await expect(table.button('play-back')).toHaveCount(1);
      await expect(table.button('save')).toHaveCount(0);

      await host.show('');
      await host.mount({ ...options, sandbox: 'allow-scripts allow-downloads', phase: /betting|settled/ });
      await table.press('settings history');
      await expect(table.button('save')).toHaveCount(1);
    },
  );

  test(
    'a file on disk is told why it cannot frame real money, by a server and by a CDN',
    { tag: '@slow' },
    async ({ page, site, server }) => {
      site.overrides.set('config.json', JSON.stringify({ apiUrl: server.url }));
      const { token } = await server.mint();
      for (const url of [`${server.url}/`, site.url]) {
        const told = page.waitForEvent('console', (message) => message.text().startsWith('blackjack-table:'));
        const snippet = codeBlockIn(MANUAL, 'html').replaceAll('http://127.0.0.1:8080/', url);
        await openFromDisk(page, snippet.replace("lang: 'ro'", `mode: 'real', token: '${token}'`));
        expect((await told).text()).toMatch(/opened from disk.+parentOrigins/);
      }
    },
  );

  test(
    'an allowed host hears no token, refreshes a deposit, and cannot set the links',
    { tag: '@slow' },
    async ({ host, table, page, server }) => {
      await server.restart({
        tables: { main: { parentOrigins: [host.origin], links: { lobby: 'https://casino.example/' } } },
      });
      const { token, player } = await server.mint({ balance: 5000, cards: WIN });
      await host.mount({
        url: `${server.url}/`,
        mode: 'real',
        token,
        sandbox: 'allow-scripts',
        ...LINKS(host.site.url),
      });
      await table.bet(1000, 0);
      await table.button('deal').click();
      await table.expectMeters({ balance: 4000 });
      await fetch(`${server.url}/demo/deposits`, {
        method: 'POST',
        body: JSON.stringify({ player, currency: 'EUR', amount: 700 }),
      });
      await page.evaluate(() => window.game.refreshBalance());
      await table.expectMeters({ balance: 4700 });
      await table.press('exit');
      const heard = await host.expectEvents('ready roundStarted balanceChanged balanceChanged exit');
      expect(heard.slice(3)).toEqual([
        { type: 'balanceChanged', mode: 'real', balance: 4700 },
        { type: 'exit', mode: 'real', url: 'https://casino.example/' },
      ]);
      expect(JSON.stringify(heard)).not.toContain(token);
    },
  );

  test("another origin is stopped by the server's header", async ({ host, server }) => {
    await server.restart({ tables: { main: { parentOrigins: ['https://casino.example'] } } });
    await host.mount({
      url: `${server.url}/`,
      mode: 'real',
      token: (await server.mint()).token,
      phase: null,
    });
    expect(await host.expectEvents('error')).toMatchObject([
      { code: 'load', message: expect.stringContaining('parentOrigins') },
    ]);
  });

  test(
    'and on a CDN by the page, which learns its parent from the handshake if it must',
    { tag: '@slow' },
    async ({ host, table, page, site, server }) => {
      const tables = { main: {}, ours: { parentOrigins: [host.origin] }, any: { parentOrigins: ['*'] } };
      await server.restart({ tables });
      site.overrides.set('config.json', JSON.stringify({ apiUrl: server.url }));
      const refused = [
        { code: 'origin', message: `${host.origin} is not among this table's parentOrigins.` },
      ];
      await host.mount({ mode: 'real', token: (await server.mint()).token, phase: 'error' });
      expect(await host.expectEvents('error')).toMatchObject(refused);
      await expect(table.game.locator('[data-meter]')).toHaveCount(0);

      // As in a browser that does not list a frame's ancestors.
      await page.addInitScript(() =>
        Object.defineProperty(DOMStringList.prototype, Symbol.iterator, { value: () => [].values() }),
      );
      await host.mount({ name: 'blind', mode: 'real', token: (await server.mint()).token, phase: 'error' });
      expect(await host.expectEvents('error', 'blind')).toMatchObject(refused);
      await host.show(
        `<iframe src="${site.url}?mode=real&token=${(await server.mint({ table: 'ours' })).token}"></iframe>`,
      );
      await host.useFrame('iframe');
      await expect(table.game.locator('#fault-details')).toContainText('A silent parent');
      await host.show(
        `<iframe src="${site.url}?mode=real&token=${(await server.mint({ table: 'any' })).token}"></iframe>`,
      );
      await host.useFrame('iframe');
      await table.expectPhase('betting');
      await host.mount({
        name: 'allowed',
        mode: 'real',
        token: (await server.mint({ table: 'ours' })).token,
      });
    },
  );
});
