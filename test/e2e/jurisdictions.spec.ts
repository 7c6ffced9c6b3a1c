import { blockPlayer } from '../../src/server/backoffice/players.ts';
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

const sitting = (table, name) => table.game.locator(`[data-sitting="${name}"]`);

async function expectSitting(table, amounts) {
  for (const [name, amount] of Object.entries(amounts))
    await expect(sitting(table, name)).toHaveAttribute('data-amount', `${amount}`);
}

test.describe('in Spain', () => {
  const LOSS = 'TS TH 8D TC';
  test.use({
    // The page's clock is fast, and neither a check nor the break may come in the meantime.
    serverConfig: {
      tables: {
        main: { jurisdiction: { profile: 'ES', realityCheckMinutes: 0, sessionBreakMinutes: 1440 } },
      },
    },
    expectedErrors: /status of 422/,
  });

  test('limits come first, and a second tab can neither raise nor pass them', async ({
    openRealMode,
    table,
    page,
    server,
  }) => {
    const { token, player } = await server.mint({ cards: LOSS });
    await openRealMode({ token, phase: 'paused' });
    const other = new table.constructor(await page.context().newPage(), table.site);
    const otherToken = (await server.mint({ player })).token;
    await other.open({ mode: 'real', token: otherToken, phase: 'paused' });
    const fill = async ({ game }, minutes, loss) => {
      await game.getByLabel('Time limit (minutes)').fill(minutes);
      await game.getByLabel('Loss limit (EUR)').fill(loss);
    };

    // The other tab's higher limits reach the server after this one's.
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await other.page.route('**/v1/session', async (route) => {
      if (route.request().postDataJSON().sessionLimits) await held;
      await route.continue();
    });
    await fill(other, '1440', '900');
    await other.press('set-limits');

    await expect(page.getByRole('heading', { name: 'Session limits' })).toBeFocused();
    await expect(page.getByRole('dialog')).toContainText(
      'The limits end after 1,440 minutes without a deal.',
    );
    await table.press('set-limits');
    await expect(page.locator('[aria-invalid="true"]')).toHaveCount(2);
    await fill(table, '٦٠٠', '15,000');
    await table.press('read-rules');
    await expect(page.getByRole('heading', { name: 'Session limits' })).toBeVisible();
    await table.press('close set-limits');
    await expect(page.locator('[data-reading]')).toHaveText(['€15.00', '€15,000.00']);
    await expectNoAxeViolations(page, 'limits');
    await page.getByRole('button', { name: '€15.00' }).click();
    await table.press('set-limits');
    await other.expectPhase('betting');
    release();
    await expect(other.page.locator('[data-notice="limits-kept"]')).toBeVisible();

    await other.bet(1000, 0);
    await table.bet(1000, 0);
    // Arranged cards fail the page's check of the shuffle.
    await table.press('deal stand close');
    await expect(page.getByRole('alert')).toHaveText('You are €5 from your loss limit.');
    await table.press('session');
    await expect(sitting(table, 'loss-limit')).toHaveText('€15.00€5.00 left');
    await expectSitting(table, { 'time-limit': 600 });
    await table.press('close');

    // The other tab has not heard of that round, and is given its revision so that only the limit can refuse it.
    const { revision } = await callApi(server, token, '/v1/session', {});
    await other.page.route(
      '**/v1/commands',
      (route) => route.continue({ postData: { ...route.request().postDataJSON(), revision } }),
      { times: 1 },
    );
    const refusal = other.page.waitForResponse('**/v1/commands');
    await other.press('deal');
    expect((await (await refusal).json()).error.sessionLimit).toBe('stake');
    await expect(other.page.locator('[data-notice]')).toHaveText(
      'That bet is more than the €5 left of your loss limit.',
    );
    await other.press('clear');
    await server.arrange(player, { cards: LOSS });
    await other.bet(500, 0);
    await other.press('deal stand');

    const stop = page.getByRole('dialog', { name: 'Session ended' });
    await expect(stop.getByRole('button')).toHaveText(['Leave the game', 'Game history']);
    await expectSitting(table, { openingBalance: 100_000, staked: 1500, won: 0, lost: 1500 });
    await expectNoAxeViolations(page, 'stop');
  });
});

test.describe('with the totals and a choice of interval', () => {
  test.use({
    serverConfig: {
      tables: {
        main: {
          jurisdiction: { profile: 'NL', realityCheckMinutes: 1440, realityCheckChoice: true },
          parentOrigins: ['http://127.0.0.1:*'],
        },
        limited: { jurisdiction: 'ES', parentOrigins: ['http://127.0.0.1:*'] },
      },
    },
    expectedErrors: /status of 422/,
  });

  test(
    'the totals are a press away in a round, and the interval outlasts the page',
    { tag: '@slow' },
    async ({ openRealMode, table, page, server }) => {
      const token = await openRealMode({ cards: WIN });
      await table.bet(1000, 0);
      await table.press('deal session');
      await expectSitting(table, { openingBalance: 100_000, staked: 0, won: 0, lost: 0 });
      await expectNoAxeViolations(page, 'totals');
      await table.press('close stand close session');
      await expectSitting(table, { openingBalance: 100_000, staked: 1000, won: 1000, lost: 0 });

      const interval = page.getByLabel('Time between reality checks');
      const stored = async () => (await callApi(server, token, '/v1/session', {})).sitting.checkMinutes;
      await table.press('close settings');
      await interval.selectOption('20');
      await expect.poll(stored).toBe(20);
      await server.advance(21 * MINUTE);
      await page.reload();
      await expect(page.getByRole('dialog', { name: 'Reality check' }).getByRole('combobox')).toHaveValue(
        '20',
      );
      await expectNoAxeViolations(page, 'choice of interval');
      await interval.selectOption('480');
      await table.press('continue');
      await table.expectPhase('betting');
      await expect.poll(stored).toBe(480);
    },
  );

  test(
    'in a sandbox, limits can be set, and a blocked player finishes the round and is then told',
    { tag: '@slow' },
    async ({ host, table, page, server, database }) => {
      const { token, player } = await server.mint({ cards: WIN, table: 'limited' });
      await host.mount({
        url: `${server.url}/`,
        mode: 'real',
        sandbox: 'allow-scripts',
        token,
        phase: 'paused',
      });
      await table.game.locator('[name="time"]').fill('600');
      await table.game.locator('[name="loss"]').fill('50');
      await page.keyboard.press('Enter');
      await table.bet(1000, 0);
      await table.press('deal');
      await blockPlayer(database, undefined, { player, reason: 'A test' }, { name: 'test', via: 'command' });
      await table.press('stand close rebet');

      const notice = table.game.getByRole('dialog', { name: 'Access blocked' });
      await expect(notice.getByRole('button')).toHaveText(['Leave the game', 'Game history']);
      await host.expectEvents(
        'ready limitsSet roundStarted balanceChanged balanceChanged roundEnded blocked',
      );
      table.game = page;
      await page.goto(`${server.url}/?mode=real&token=${token}`);
      await expect(page.getByRole('dialog', { name: 'Access blocked' })).toBeVisible();
      await expectNoAxeViolations(page, 'blocked');
      await table.press('leave');
      await expect(page.getByText('You have left the game')).toBeVisible();
    },
  );
});
