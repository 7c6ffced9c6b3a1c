import { expectNoAxeViolations } from './support/axe.ts';
import { test as onHost } from './support/host.ts';
import { expect, PHONE, REAL_TIME, test } from './support/table.ts';

const part = (game, name) => game.locator(`[data-review="${name}"]`);
const amounts = (game) =>
  game.locator('.money [data-amount]').evaluateAll((all) => all.map(({ dataset }) => Number(dataset.amount)));

test('the review loads on first use, marks the hand in play, and explains a mistake and the result', async ({
  table,
  page,
  site,
}) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await table.open({ cards: '4S TH 5D 9C 7S KC' });
  await table.bet(2500, 1);
  await table.press('deal hit');
  expect(site.requests.filter((name) => /review|start-analyser/.test(name))).toEqual([]);

  await page.keyboard.press('v');
  await expect(part(page, 'share')).toHaveText('100%');
  await table.press('chart');
  const marked = page.locator('[data-chart="hard"] [aria-current]');
  await expect(marked).toBeFocused();
  await expect(marked).toBeInViewport();
  await expect(marked.getByRole('img')).toHaveAccessibleName('Hit');
  await expect(page.locator('th[data-marked]')).toHaveText(['10', '13–16']);
  await expect(part(page, 'current')).toContainText(/Best moveStand.*general rule is “Hit”/);
  expect(await page.locator('dialog .body').evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(0);

  await table.press('close hit');
  await page.keyboard.press('v');
  await expect(part(page, 'share')).toHaveText('50%');
  await expect(part(page, 'dearest')).toContainText(/You choseHit.*Best moveStand.*Average cost€0\.17/);
  await expect(part(page, 'dearest').getByRole('img')).toHaveCount(4);
  expect(await amounts(page)).toEqual([-11, -17, -2472, -2500]);
  await expect(page.getByRole('dialog')).toContainText('The house keeps its edge even under best play.');
  await expect(marked).toHaveCount(0);
  await expectNoAxeViolations(page);
});

onHost.describe('for real money in a sandboxed frame', () => {
  onHost.use({ serverConfig: { tables: { main: { hint: true, parentOrigins: ['http://127.0.0.1:*'] } } } });

  onHost(
    'the rules’ contents move the focus, and the review agrees with the wallet',
    async ({ host, table, server }) => {
      const { token } = await server.mint({ balance: 10_000 });
      await host.mount({ url: `${server.url}/`, mode: 'real', sandbox: 'allow-scripts', token });
      const { game } = table;
      await table.press('rules');
      await expect(game.locator('.summary')).toContainText(
        /Blackjack3 to 2.*Bet€1 to €500Return to player99\.59%/,
      );
      await game
        .getByRole('navigation', { name: 'Contents' })
        .getByRole('button', { name: 'Malfunctions' })
        .click();
      await expect(game.getByRole('heading', { name: 'Malfunctions' })).toBeFocused();
      await expect(game.getByRole('heading', { name: 'Malfunctions' })).toBeInViewport();
      await host.page.keyboard.press('Tab');
      await host.page.keyboard.press('Enter');
      await expect(game.getByRole('heading', { name: 'Contents' })).toBeFocused();

      await table.press('close');
      await table.bet(1000, 1);
      await table.press('deal');
      await table.finishRound();
      const balance = Number(await game.locator('[data-meter="balance"]').getAttribute('data-amount'));
      await table.press('review');
      await expect(part(game, 'result')).toHaveAttribute('data-amount', `${balance - 10_000}`);
      const [expected, cost, luck, result] = await amounts(game);
      expect([expected, cost + luck]).toEqual([-5, result + 5]);
    },
  );
});

test.describe('when a download is slow or fails', () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test('a dialog says so, and can try again', async ({ table, page, site }) => {
    let answer;
    site.overrides.set('assets/dialog-contents', new Promise((resolve) => (answer = resolve)));
    for (const file of ['review', 'start-analyser']) site.overrides.set(`assets/${file}`, 503);
    await table.open({ lang: 'ar' });
    await table.press('settings');
    await expect(page.locator('[data-dialog="settings"]').getByRole('status')).toBeVisible();
    answer(503);
    await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
    site.overrides.delete('assets/dialog-contents');
    await table.press('try-again');
    await expect(page.locator('.options').first()).toHaveCSS('display', 'grid');

    await table.press('close review');
    for (const file of ['review', 'start-analyser']) {
      await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
      site.overrides.delete(`assets/${file}`);
      await Promise.all([page.waitForResponse(new RegExp(`${file}.*retry`)), table.press('try-again')]);
    }
    await expect(part(page, 'empty')).toBeVisible();
    await expectNoAxeViolations(page);
  });

  onHost.describe(() => {
    onHost.use({ serverConfig: { tables: { main: { jurisdiction: { realityCheckMinutes: 30 } } } } });

    onHost(
      'the alarm and a reality check still stop play, and can be answered',
      { tag: '@slow' },
      async ({ table, page, server, openRealMode }) => {
        await page.route('**/assets/dialog-contents*', (route) => route.abort());
        await openRealMode({ cards: 'AS 9H KD 8C' });
        await table.bet(1000, 1);
        await table.press('deal');
        await expect(page.locator('dialog[data-dialog="alarm"]')).toContainText('Stop playing');
        await table.press('close');
        await server.advance(20 * 60_000);
        await page.reload();
        await table.expectPhase('betting');
        await server.advance(11 * 60_000);
        await page.reload();
        await table.press('history');
        await expect(table.button('try-again')).toBeVisible();
        await table.press('close');
        await expect(page.locator('dialog[data-dialog="reality"]')).toBeVisible();
        await table.press('continue');
        await table.expectPhase('betting');
      },
    );
  });
});

test.describe('on a phone', () => {
  test.use({ ...PHONE, ...REAL_TIME, deviceScaleFactor: 1 });

  test('a double tap on a tool leaves its dialog open, and a later tap closes it', async ({
    table,
    page,
  }) => {
    await table.open();
    // The clock stands still, so that a busy machine cannot part the two taps.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    for (const tool of ['settings', 'rules']) {
      const { x, y } = await table.button(tool).boundingBox();
      const dialog = page.locator(`[data-dialog="${tool}"]`);
      await page.touchscreen.tap(x + 20, y + 20);
      await expect(dialog).toBeVisible();
      const close = await table.button('close').boundingBox();
      await page.touchscreen.tap(2, y + 20);
      await page.touchscreen.tap(close.x + 20, close.y + 20);
      await page.clock.runFor(600);
      await expect(dialog).toBeVisible();
      await page.touchscreen.tap(2, y + 20);
      await expect(dialog).toHaveCount(0);
    }
  });
});
