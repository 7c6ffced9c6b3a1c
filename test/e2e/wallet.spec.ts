import { startServer } from '../server/support/start-server.ts';
import { FAULTS, refusing } from '../server/support/hub88/faults.ts';
import { hub88Options, startTestWallet } from '../server/support/hub88/test-wallet.ts';
import { expectNoAxeViolations } from './support/axe.ts';
import { test as base } from './support/server.ts';
import { expect, REAL_TIME } from './support/table.ts';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  wallet: async ({}, use) => {
    const faults = {};
    const wallet = await startTestWallet({ faultFor: (kind) => faults[kind] });
    await use({ ...wallet, faults });
    await wallet.close();
  },
  server: async ({ wallet, database }, use) => {
    const server = await startServer({ site: 'dist/web', database, ...hub88Options(wallet) });
    await use(server);
    await server.close();
  },
});

test.use({ expectedErrors: /Failed to load resource/ });

test(
  "on the casino's wallet, a limit and a win on its way are both told, and the round has a page",
  { tag: '@slow' },
  async ({ table, page, server, wallet, openRealMode }) => {
    const { user, token } = await wallet.launch(server.url);
    await server.arrange(user, { cards: 'TS 9H TD 9C' });
    await openRealMode({ token });
    wallet.faults.bet = refusing('RS_ERROR_LIMIT_REACHED');
    await table.bet(1000, 1);
    await table.press('deal');
    await expect(page.locator('[data-notice="player-limit"]')).toContainText(
      'a limit on your casino account',
    );

    Object.assign(wallet.faults, { bet: undefined, win: FAULTS['answers 500 before applying'] });
    await table.press('deal');
    await page.evaluate(() => {
      const early = () =>
        document.querySelector('[data-pending]') &&
        document.querySelector('[data-meter="win"][data-amount="0"]');
      new MutationObserver(() => (window.toldEarly ||= Boolean(early()))).observe(document, {
        subtree: true,
        childList: true,
      });
    });
    await table.press('stand');
    // Arranged cards fail the check of the shuffle.
    await page.locator('dialog.alarm').press('Escape');
    const pending = page.locator('[data-pending]');
    await expect(pending).toContainText('€20.00 is still on its way');
    expect(await page.evaluate(() => window.toldEarly)).toBe(false);
    await page.reload();
    await expect(pending).toBeVisible();
    wallet.faults.win = undefined;
    await expect(pending).toHaveCount(0, { timeout: 30_000 });
    await table.expectMeters({ balance: 11000 });

    const [round] = wallet.ledger.closedRounds;
    await page.goto((await wallet.call(`${server.url}/game/round`, { operator_id: 1, round })).body.url);
    await expect(page.getByRole('row', { name: /^Box 2/ })).toHaveText(/10♠10♦.*win.*20\.00 EUR/);
    await expectNoAxeViolations(page, "a round's page");
  },
);

test.describe('in real time', () => {
  test.use(REAL_TIME);

  test(
    'when the bet route fails, one press makes three bets at most, and a new press deals',
    { tag: '@slow' },
    async ({ table, page, server, wallet, openRealMode }) => {
      const { user, token } = await wallet.launch(server.url);
      await server.arrange(user, { cards: 'TS 9H TD 9C' });
      await openRealMode({ token });
      let bets = 0;
      wallet.faults.bet = (call) => (bets++, FAULTS['answers 500 after applying'](call));
      await table.bet(1000, 1);
      await table.press('deal');
      await expect(page.locator('[data-notice]')).toContainText('No stake was taken');
      expect(bets).toBeLessThanOrEqual(3);
      await table.expectPhase('betting');
      await table.expectMeters({ bet: 1000, balance: 10000 });
      wallet.faults.bet = undefined;
      await table.press('deal');
      await table.expectPhase('play');
      await table.expectMeters({ bet: 1000, balance: 9000 });
    },
  );
});

test(
  'with the wallet down, a reload still reaches Hit and Stand',
  { tag: '@slow' },
  async ({ table, page, server, wallet, openRealMode }) => {
    const { user, token } = await wallet.launch(server.url);
    await server.arrange(user, { cards: '5S 9H 6D 9C 9S' });
    await openRealMode({ token });
    await table.bet(1000, 1);
    await table.press('deal');
    for (const route of ['balance', 'bet', 'win', 'rollback'])
      wallet.faults[route] = FAULTS['answers 500 before applying'];
    await page.reload();
    await table.expectPhase('play');
    await table.press('double');
    await expect(page.locator('[data-notice]')).toContainText('No stake was taken');
    await table.press('hit stand');
    await table.expectMeters({ bet: 1000, win: 2000 });
  },
);
