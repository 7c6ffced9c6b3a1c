import { expectNoAxeViolations } from './support/axe.ts';
import { callApi } from './support/server.ts';
import { test } from './support/host.ts';
import { expect, REAL_TIME } from './support/table.ts';

const WIN = 'TS 9H TD 8C';
const MINUTE = 60_000;
const figure = (table, name) => table.game.locator(`[data-figure="${name}"]`);
const secondsPlayed = async (table) => Number(await figure(table, 'time-played').getAttribute('data-amount'));

test.describe('in Great Britain', () => {
  test.use({
    ...REAL_TIME,
    serverConfig: { tables: { main: { jurisdiction: 'GB', parentOrigins: ['http://127.0.0.1:*'] } } },
  });

  test('deals stay 5 s apart with Rebet hammered, with no error and no speed setting', async ({
    openRealMode,
    table,
    page,
    server,
  }) => {
    const refused = [];
    page.on('response', (response) => response.ok() || refused.push(response.status()));
    const token = await openRealMode({ cards: 'AS 9H KD 8C' });
    await table.press('settings');
    await expect(page.getByRole('radio', { name: 'None' })).toBeVisible();
    await expect(page.locator('legend')).toHaveText(['Soundtrack']);
    await table.press('close');
    await table.bet(1000, 0);
    await page.evaluate(() => {
      window.hammer = setInterval(() => {
        if (document.querySelector('[data-notice="refused"]')) window.sawRefusal = true;
        for (const action of ['deal', 'rebet', 'decline', 'stand'])
          document.querySelector(`[data-action="${action}"]`)?.parentElement.click();
        dispatchEvent(new KeyboardEvent('keydown', { key: 'r' }));
      }, 20);
    });
    const starts = async () =>
      (await callApi(server, token, '/v1/history')).rounds.map(({ startedAt }) => Date.parse(startedAt));
    await expect
      .poll(async () => (await starts()).length, { intervals: [250], timeout: 60_000 })
      .toBeGreaterThanOrEqual(2);
    await page.evaluate(() => clearInterval(window.hammer));
    const [first, second] = (await starts()).reverse();
    expect(second - first).toBeGreaterThanOrEqual(5000);
    expect(refused).toEqual([]);
    expect(await page.evaluate(() => window.sawRefusal)).toBeUndefined();
  });

  test(
    'net position, time played and the reality check outlast a reload with no storage',
    { tag: '@slow' },
    async ({ host, table, page, server }) => {
      const { token, player } = await server.mint({ cards: WIN });
      const options = { url: `${server.url}/`, mode: 'real', sandbox: 'allow-scripts' };
      await host.mount({ ...options, token });
      await table.bet(1000, 0);
      await table.press('deal');
      for (let step = 0; step < 3; step++) {
        await server.advance(21 * MINUTE);
        await callApi(server, token, '/v1/session', {});
      }
      await page.reload();
      await host.mount({ ...options, token: (await server.mint({ player })).token, phase: 'play' });
      expect(await secondsPlayed(table)).toBeGreaterThanOrEqual(63 * 60);
      await expect(figure(table, 'net')).toHaveText('Net position €0.00');

      // Arranged cards fail the page's check of the shuffle, and that warning comes first.
      await table.press('stand close');
      await table.expectPhase('paused');
      const heard = await host.expectEvents('ready roundStarted balanceChanged roundEnded realityCheck');
      expect([heard[1].resumed, heard[4].net, Math.floor(heard[4].playedSeconds / 600)]).toEqual([
        true,
        1000,
        6,
      ]);
      const check = table.game.getByRole('dialog', { name: 'Reality check' });
      await expect(check).toContainText(/6\d minutes.*\+€10\.00/);
      for (const key of ['Escape', 'Escape', 'Escape', 'r']) await page.keyboard.press(key);
      await expect(check).toBeVisible();
      await table.press('history');
      await expect(table.game.getByText('Staked €10.00, returned €20.00', { exact: true })).toBeVisible();
      await table.press('close leave');
      expect((await host.events()).at(-1).type).toBe('exit');

      await table.game.evaluate(() => location.reload());
      await expect
        .poll(async () => (await host.events()).slice(6).map(({ type }) => type))
        .toEqual(['ready', 'realityCheck']);
      await table.press('continue');
      await table.expectPhase('betting');
      await expect
        .poll(async () => (await callApi(server, token, '/v1/session', {})).sitting.sinceCheckMs)
        .toBeLessThan(MINUTE);
      await expect(figure(table, 'net')).toHaveText('Net position +€10.00');
    },
  );
});

test.describe('with a long minimum round time', () => {
  test.use({
    ...REAL_TIME,
    serverConfig: { tables: { main: { jurisdiction: { minRoundSeconds: 60 } } } },
    expectedErrors: /status of 422/,
  });

  test('a deal that the server finds too soon becomes a waiting button, and keeps the bets', async ({
    openRealMode,
    table,
    page,
    server,
  }) => {
    const token = await openRealMode({ cards: 'AS 9H KD 8C' });
    await table.bet(1000, 0);
    // A round on another device, of which this page knows only the revision.
    await callApi(server, token, '/v1/commands', {
      id: crypto.randomUUID(),
      revision: 0,
      type: 'deal',
      bets: [100, 0, 0],
      clientSeed: 'x',
    });
    await page.route('**/v1/commands', (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), revision: 1 } }),
    );
    await table.press('deal');
    await expect(table.button('deal')).toHaveAttribute('data-waiting');
    await expect(table.button('deal')).toBeDisabled();
    await expect(page.locator('[data-notice]')).toHaveCount(0);
    await table.expectMeters({ bet: 1000, balance: 100150 });
  });
});

test.describe('on a controlled clock', () => {
  test.use(REAL_TIME);

  test(
    'in fun mode the sitting outlasts a reload too, and Malta has its clock and its check',
    { tag: '@slow' },
    async ({ table, page }) => {
      const jurisdiction = { profile: 'MT', netPosition: true, timePlayed: true };
      await page.clock.install({ time: new Date(2026, 0, 5, 14, 0) });
      await table.open({ config: { table: { jurisdiction } }, cards: WIN });
      await table.bet(1000, 0);
      await table.press('deal stand');
      await page.clock.fastForward(61 * MINUTE);
      await table.expectPhase('paused');
      await page.reload();
      await table.expectPhase('paused');
      await expect(figure(table, 'clock')).toHaveText(/^Time 3:0\d\sPM$/);
      await expect(figure(table, 'net')).toHaveAttribute('data-amount', '1000');
      expect(await secondsPlayed(table)).toBeGreaterThanOrEqual(61 * 60);
      await expectNoAxeViolations(page, 'reality check');
      await table.press('leave');
      await expect(page.getByText('You have left the game')).toBeVisible();
      await page.reload();
      await table.press('continue');
      await page.reload();
      await table.expectPhase('betting');
    },
  );
});

test(
  "Sweden's links stay in view and open from a sandbox, and Romania's rules can be read in Romanian",
  { tag: '@slow' },
  async ({ host, table, page, site }) => {
    const links = Object.fromEntries(
      ['selfTest', 'limits', 'selfExclusion'].map((name) => [name, `${site.url}config.json?${name}`]),
    );
    site.overrides.set(
      'config.json',
      JSON.stringify({ tables: { se: { jurisdiction: 'SE', links }, ro: { jurisdiction: 'RO' } } }),
    );
    for (const sandbox of ['allow-scripts', 'allow-scripts allow-same-origin']) {
      await host.show('');
      await host.mount({ table: 'se', sandbox });
      for (const name of Object.keys(links))
        await expect(table.game.locator(`[data-link="${name}"]`)).toBeInViewport({ ratio: 1 });
      const opened = page.context().waitForEvent('page');
      await table.game.getByRole('link', { name: 'Self-exclusion' }).click();
      await (await opened).waitForURL(links.selfExclusion);
      await (await opened).close();
    }

    table.game = page;
    await table.open({ table: 'se' });
    await expectNoAxeViolations(page, 'links');
    await table.open({ table: 'ro' });
    await table.press('rules');
    await page.getByRole('button', { name: 'Română' }).click();
    await expect(page.getByRole('dialog')).toContainText('99,59');
  },
);

test(
  "a reload in the dealer's turn still shows the result, once",
  { tag: '@slow' },
  async ({ openRealMode, table, page }) => {
    await openRealMode({ cards: WIN });
    await table.bet(1000, 0);
    await table.press('deal');
    // The moment that the reply is noted, which is before any of it is shown.
    await page.evaluate(() => {
      const write = Storage.prototype.setItem;
      Storage.prototype.setItem = function (key, value) {
        write.call(this, key, value);
        Storage.prototype.setItem = () => undefined;
        location.reload();
      };
    });
    await Promise.all([page.waitForEvent('load'), table.button('stand').click()]);
    await table.expectPhase('settled');
    await table.expectMeters({ win: 2000 });
    await page.reload();
    await table.expectPhase('betting');
  },
);

test.describe('a table that closes in mid-round', () => {
  test.use({ expectedErrors: /status of 422/ });

  test('lets the round finish, and starts no other', async ({ openRealMode, table, page, server }) => {
    await openRealMode({ cards: WIN });
    await table.bet(1000, 0);
    await table.press('deal');
    await server.restart({ tables: { main: { closed: true } } });
    await table.press('stand close rebet');
    await table.expectPhase('paused');
    await expect(page.locator('[data-notice]')).toHaveText(
      'This table is closed, so no new round can start.',
    );
    await table.expectMeters({ balance: 101000, win: 2000 });
  });
});
