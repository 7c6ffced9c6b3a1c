import { mkdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import Papa from 'papaparse';
import { FAULTS, refusing } from '../server/support/hub88/faults.ts';
import { startOperator } from '../server/support/operator.ts';
import { CLIENT_SEED, playerWith } from '../server/support/player.ts';
import { secretFor } from '../server/support/secrets.ts';
import { startServer } from '../server/support/start-server.ts';
import { expectNoAxeViolations } from './support/axe.ts';
import { test as base } from './support/server.ts';
import { PHONE, REAL_TIME } from './support/table.ts';

const MARKUP = '<img src=x onerror=alert(1)><b>ana</b>';
const DAY_MS = 86_400_000;

const test = base.extend({
  /** A server whose one operator is in Bucharest. A test may set the `time` of its clock, and its wallet's `fault`. */
  casino: async ({ database, page }, use, { outputDir }) => {
    mkdirSync(outputDir, { recursive: true });
    const casino = {};
    const north = await startOperator('north', outputDir, { faultFor: (kind) => casino.fault?.(kind) });
    const config = {
      tables: { main: { game: 'side-bets' } },
      operators: { north: north.config(['main'], { timeZone: 'Europe/Bucharest' }) },
    };
    const server = await startServer({ database, config, now: () => new Date(casino.time ?? Date.now()) });
    const url = await server.listenForStaff('dist/console');
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' && !/status of 40[14]/.test(message.text()))
        complaints.push(message.text());
    });

    await use(
      Object.assign(casino, {
        server,
        north,
        url,
        /** Launches a player whose next cards have these values, and deals. */
        async deal(user, values, bet, sideBets) {
          const launched = await north.launch(server.url, { user, currency: 'RON', balance: 100_000 });
          await server.arrange(user, { secret: secretFor(values, CLIENT_SEED) });
          const player = await playerWith(server, launched.token);
          return { ...launched, ...player, reply: await player.deal([bet, 0, 0], sideBets) };
        },
        async signIn(key) {
          await page.getByLabel('Personal key').fill(key);
          await page.keyboard.press('Enter');
        },
      }),
    );
    await server.close();
    await north.close();
    expect(complaints).toEqual([]);
  },
});

// The browser is in neither the operator's zone nor UTC.
test.use({ ...REAL_TIME, timezoneId: 'America/Los_Angeles' });

const fact = (page, name) => page.locator(`dt:text-is("${name}") + dd`);
const link = (page, name) => page.getByRole('link', { name, exact: true });
const menu = (page) => page.getByRole('navigation', { name: 'Pages' }).getByRole('link');

async function confirm(page, button, reason, beforehand) {
  await page.getByRole('button', { name: button }).first().click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Reason').fill(reason);
  await expectNoAxeViolations(page, button);
  await beforehand?.(dialog);
  await dialog.getByRole('button').last().click();
  await expect(dialog).toBeHidden();
}

test('support goes from a name and a rough time to the round', async ({ page, casino }) => {
  for (const [time, bet] of [
    ['19:02', 1000],
    ['19:14', 5000],
    ['21:15', 2000],
  ]) {
    casino.time = `2026-03-03T${time}Z`;
    await (await casino.deal(MARKUP, 'T 9 T T', bet)).act('stand');
  }
  casino.time = '2026-03-03T19:25Z';
  casino.fault = (kind) => kind === 'bet' && FAULTS['answers 500 after applying'];
  await casino.deal(MARKUP, 'T', 3000);
  casino.time = '2026-03-04T08:00Z';
  await casino.server.advance(0);
  await page.clock.setFixedTime(casino.time);
  const key = await casino.server.addStaff('maria', 'support', 'north');

  await page.goto(casino.url);
  await casino.signIn('wrong');
  await expect(page.getByRole('alert')).toContainText('not known');
  await expectNoAxeViolations(page, 'sign-in');
  await casino.signIn(key);
  await expect(page.getByRole('row')).toHaveCount(5);
  await expect(menu(page)).toHaveText(['Search']);
  await expectNoAxeViolations(page, 'search');

  const started = performance.now();
  await page.keyboard.type('<img');
  await page.keyboard.press('Tab');
  await page.keyboard.type('about 21:15 yesterday\n');
  await link(page, 'Open the nearest round').click();
  const hand = page.getByRole('group', { name: 'Right box' });
  await expect(hand).toHaveText(/20.*Win.*RON\s50\.00.*RON\s100\.00/);
  console.log(`Name, time, Enter and one click: ${((performance.now() - started) / 1000).toFixed(1)} s.`);

  await expect(page.getByRole('main')).toContainText(`${MARKUP} · 3 Mar 2026, 21:14:00`);
  await expect(page.locator('img')).toHaveCount(0);
  await expect(fact(page, 'Balance after')).toHaveText('RON 1,060.00');
  await expect(page.getByText('Verified', { exact: true })).toBeVisible();
  await expect(page.getByRole('img', { name: 'face-down card' })).toHaveCount(0);
  await page.getByRole('button', { name: 'Deal' }).click();
  await expect(page.getByRole('img', { name: 'face-down card' })).toHaveCount(1);
  const isPainted = (canvas) => canvas.getContext('2d').getImageData(100, 100, 1, 1).data[3] === 255;
  await expect.poll(() => hand.getByRole('img').first().evaluate(isPainted)).toBe(true);
  await expectNoAxeViolations(page, 'round');

  await page.goBack();
  await expect(page.locator('tbody tr')).toHaveText([/21:25:00.*not dealt/, /21:14:00Nearest/, /21:02:00/]);
  await expectNoAxeViolations(page, 'player');

  // A session that ends while a reason is being typed loses neither the page nor the reason.
  await page.getByRole('button', { name: 'Block' }).click();
  await page.getByLabel('Reason').fill(MARKUP);
  casino.time = Date.parse(casino.time) + 2 * DAY_MS;
  await page.getByRole('button', { name: 'Block player' }).click();
  await expect(page.getByText('Your session has ended')).toBeVisible();
  await casino.signIn(key);
  await page.getByRole('button', { name: 'Block' }).click();
  await page.getByRole('button', { name: 'Block player' }).click();
  await expect(page.locator('.notice', { hasText: 'This player is blocked' })).toContainText(MARKUP);
  await confirm(page, 'Unblock', 'A mistake');
  await expect(page.getByText('This player is blocked')).toBeHidden();

  const undealt = casino.north.calls.findLast(({ type }) => type === 'rollback');
  await page.getByRole('searchbox').fill(undealt.debitId);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'What happened to the money' })).toContainText(
    /no cards were dealt.*The wallet accepted the refund of RON\s30\.00/,
  );

  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByLabel('Personal key')).toBeVisible();
  expect((await page.request.get(`${casino.url}/api/session`)).status()).toBe(401);
});

test('a day of 25 hours in Bucharest has the revenue that the wallet booked', async ({ page, casino }) => {
  const rounds = [
    ['2026-10-24T20:59:59Z', 'T 9 7 T', 100],
    ['2026-10-24T21:00:00Z', 'T 9 7 T', 12_000],
    ['2026-10-25T00:30:00Z', 'T 9 T T', 400],
    ['2026-10-25T01:30:00Z', 'T 9 7 T', 800],
    ['2026-10-25T21:59:59Z', 'T 9 7 T', 1600],
    ['2026-10-25T22:00:00Z', 'T 9 T T', 3200],
  ];
  const balances = [];
  for (const [time, values, bet] of rounds) {
    casino.time = time;
    const player = await casino.deal('ana', values, bet);
    await player.act('stand');
    balances.push(player.money());
  }
  const booked = balances[0] - balances[4];

  await page.goto(`${casino.url}/#/revenue?from=2026-10-25&to=2026-10-26`);
  await casino.signIn(await casino.server.addStaff('ion', 'finance'));
  await expect(menu(page)).toHaveText(['Revenue', 'Owed']);
  const chart = page.getByRole('slider', { name: 'Return by day' });
  await chart.press('ArrowLeft');
  await expect(chart).toHaveAttribute('aria-valuetext', /^25 Oct 2026\. Actual 5\.41%.* 4 rounds/);
  await expectNoAxeViolations(page, 'revenue');

  await page.getByLabel('To', { exact: true }).fill('2026-10-25');
  await expect(fact(page, 'Gross gaming revenue')).toHaveText(`RON ${(booked / 100).toFixed(2)}`);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    link(page, 'Download Rounds CSV').click(),
  ]);
  const { data } = Papa.parse(readFileSync(await download.path(), 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  expect(data.reduce((sum, { staked, returned }) => sum + (staked - returned), 0)).toBe(booked);

  await page.getByLabel('Time zone').selectOption('UTC');
  await expect(fact(page, 'Gross gaming revenue')).toHaveText(
    `−RON ${((balances[5] - balances[1]) / 100).toFixed(2)}`,
  );
});

test.describe('on a phone in the dark', { tag: '@slow' }, () => {
  test.use({ ...PHONE, colorScheme: 'dark' });

  test('a void reaches the wallet and the audit log, and so do the other repairs', async ({
    page,
    casino,
  }) => {
    const absent = await casino.deal('radu', 'T 9 T T', 2000);
    const stuck = await casino.deal(MARKUP, '8 7 8', 5000, { pairs: [500, 0, 0] });
    casino.fault = (kind) => kind === 'win' && refusing('RS_ERROR_DUPLICATE_TRANSACTION');
    const winner = await casino.deal('vlad', 'T 9 T T', 1000);
    await winner.act('stand');
    const paidByHand = await casino.deal('ioana', 'T 9 T T', 3000);
    await paidByHand.act('stand');
    casino.fault = undefined;
    const moneyOf = (player) => () => casino.server.advance(0).then(player.money);
    const check = async (screen) => {
      await expectNoAxeViolations(page, screen);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    };

    await page.goto(`${casino.url}/#/unfinished`);
    await casino.signIn(await casino.server.addStaff('maria', 'admin'));
    await expect(link(page, MARKUP)).toBeVisible();
    await check('unfinished');
    await confirm(page, 'Void', `Stuck ${MARKUP}`, async (dialog) => {
      await expect(dialog).toContainText('RON 55.00 go back');

      // The pair has won, so a slip must not cancel it.
      await dialog.getByRole('button', { name: 'Void round' }).click();
      await expect(dialog.getByRole('checkbox')).toBeFocused();
      await dialog.getByRole('checkbox').check();
    });
    await expect(link(page, MARKUP)).toBeHidden();
    await confirm(page, 'Play out', 'Gone home');
    await expect(page.getByText('Every round is finished')).toBeVisible();
    await expect.poll(moneyOf(absent)).toBe(102_000);
    await expect.poll(moneyOf(stuck)).toBe(100_000);

    await link(page, 'Owed').click();
    await expect(fact(page, 'north · RON')).toContainText('RON 80.00');
    await check('owed');
    await confirm(page, 'Retry', 'The wallet is mended');
    await expect.poll(moneyOf(winner)).toBe(101_000);
    await page.getByRole('button', { name: 'Refresh' }).click();
    await expect(link(page, 'vlad')).toBeHidden();
    await confirm(page, 'Settle', 'Paid at the cashier', (dialog) => dialog.getByRole('checkbox').check());
    await expect(page.getByText('Nothing is owed')).toBeVisible();
    expect(await moneyOf(paidByHand)()).toBe(97_000);

    await link(page, 'Tables').click();
    await confirm(page, 'Close main', 'Maintenance');
    await expect(page.getByText('Closed for everyone', { exact: true })).toBeVisible();
    expect((await winner.deal()).error.message).toContain('closed');
    await check('tables');
    await confirm(page, 'Open main', 'Done');
    await expect(page.getByText('Closed for everyone', { exact: true })).toBeHidden();

    await link(page, 'Audit log').click();
    await expect(page.locator('tbody tr')).toContainText([
      'Closed a table',
      'Retried a payment',
      'Voided a round',
    ]);
    const entry = page.locator('tr', { hasText: 'Voided a round' });
    for (const text of ['maria', `Stuck ${MARKUP}`, 'Returned: RON 55.00'])
      await expect(entry).toContainText(text);
    await expect(page.locator('img')).toHaveCount(0);
    await check('audit log');

    await entry.getByRole('link').click();
    await expect(fact(page, 'Why it is void')).toHaveText(`Stuck ${MARKUP}`);
    await check('void round');
    await link(page, MARKUP).click();
    await confirm(page, 'End sessions', 'Asked for it');
    expect((await stuck.open()).error.code).toBe('session-expired');
  });
});
