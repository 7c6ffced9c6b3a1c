import { readFileSync } from 'node:fs';
import { run } from '../cli/run.ts';
import { expectNoAxeViolations } from './support/axe.ts';
import { callApi, test } from './support/server.ts';
import { expect } from './support/table.ts';

const entries = (page) => page.locator('.past');

async function playElsewhere(server, token, bet) {
  let { revision, round } = await callApi(server, token, '/v1/session', {});
  let command = { type: 'deal', bets: [bet, 0, 0], clientSeed: `seed ${bet}` };
  while (round?.phase !== 'settled') {
    ({ revision, round } = await callApi(server, token, '/v1/commands', {
      id: crypto.randomUUID(),
      revision,
      ...command,
    }));
    command = { type: 'act', action: round.phase === 'offer' ? 'decline' : 'stand' };
  }
}

test("an honest round is verified, with the player's words in its seed, and can be saved for verify", async ({
  table,
  page,
  openRealMode,
}) => {
  await openRealMode();
  await table.press('settings');
  await page.getByRole('textbox').fill('Șansă 福');
  await expectNoAxeViolations(page);
  await table.press('history');
  await expect(page.getByRole('dialog')).toContainText('no finished rounds');
  await table.press('close');
  await table.bet(1000, 1);
  await table.press('deal');
  await table.finishRound();
  await page.reload();
  await table.press('settings history');
  await expect(entries(page)).toHaveAttribute('data-check', 'passed');
  await entries(page).locator('summary').click();
  await expect(entries(page)).toContainText(/[0-9a-f]{32} Sansa %e7%a6%8f/);
  await expect(entries(page)).not.toContainText('no note of');
  await expectNoAxeViolations(page);

  const [download] = await Promise.all([page.waitForEvent('download'), table.button('save').click()]);
  const saved = readFileSync(await download.path(), 'utf8');
  expect(JSON.parse(saved).seen.commitment).toBe(JSON.parse(saved).proof.commitment);
  expect(run(['verify'], saved).status).toBe(0);
});

test.describe('when a server refuses each Stand and plays it as Hit, as another device might have', () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test('the history says that this device has no note of those moves', async ({
    table,
    page,
    openRealMode,
  }) => {
    await openRealMode();
    let changed = false;
    await page.route('**/v1/commands', async (route) => {
      const command = route.request().postDataJSON();
      if (command.action !== 'stand') return route.continue();
      changed = true;
      await route.fetch({ postData: { ...command, action: 'hit' } });
      return route.fulfill({ status: 409, json: { error: { code: 'stale-revision', message: '' } } });
    });
    await table.bet(1000, 1);
    // A blackjack leaves no move to make.
    for (let deal = 'deal'; !changed; deal = 'rebet') {
      await table.press(deal);
      await table.finishRound();
    }
    await table.press('settings history');
    await expect(entries(page).first()).toContainText('no note of some of these moves');
  });
});

test(
  'the history is paged, newest first',
  { tag: '@slow' },
  async ({ table, page, server, openRealMode }) => {
    const { token } = await server.mint({});
    for (let bet = 100; bet <= 2200; bet += 100) await playElsewhere(server, token, bet);
    await openRealMode({ token });
    await table.press('settings history');
    await expect(entries(page)).toHaveCount(20);
    await expect(entries(page).first()).toContainText('Staked €22.00');
    await expect(entries(page).first()).toHaveAttribute('data-check', 'unseen');
    await table.press('older');
    await expect(entries(page).locator('small:last-child')).toHaveText([/^Staked €2.00/, /^Staked €1.00/]);
    await expect(table.button('older')).toBeDisabled();
    await table.press('newer');
    await expect(entries(page)).toHaveCount(20);
  },
);

test(
  'stacked cards raise the alarm; the round is told in full, and plays back on the table',
  { tag: '@slow' },
  async ({ table, page, server, openRealMode }) => {
    const token = await openRealMode({ cards: '8S 6H 8D TC 3S TH 9D 7C', balance: 10000 });
    await table.bet(1000, 1);
    await table.press('deal split double stand');
    await expect(page.getByRole('dialog', { name: 'A round failed its check' })).toContainText(
      'but the seeds give',
    );
    await expectNoAxeViolations(page);
    await table.press('history');

    const [{ id }] = (await callApi(server, token, '/v1/history')).rounds;
    await expect(entries(page)).toHaveAttribute('data-check', 'failed');
    for (const text of [
      id,
      'Middle box: bet €10.00',
      'Middle box: SplitMiddle box: DoubleMiddle box: Stand',
      'Win: staked €20.00, returned €40.00',
      'Balance before€100.00Balance after€130.00',
    ]) {
      await expect(entries(page)).toContainText(text);
    }
    await expect(entries(page).getByRole('img')).toHaveCount(8);
    await expectNoAxeViolations(page);

    await table.press('close new-bet');
    await table.bet(500, 0);
    await table.press('settings history');
    await table.button('play-back').click();
    await expect(page.locator('[data-plaque=playback]')).toBeVisible();
    await table.expectMeters({ win: 6000, bet: 3000, balance: 13000 });
    await table.expectCards([0, 1000, 0], 'split double stand', {
      dealer: '6r 10b 7b',
      '1a': '8b 3b 9r',
      '1b': '8r 10r',
    });
    await table.press('end-playback');
    await table.expectMeters({ win: 0, bet: 500, balance: 13000 });
    await table.expectChipsOn([0]);
    await table.expectNoCards();
  },
);

test('a server that deals from another secret than it promised raises the alarm, in the player’s language', async ({
  table,
  page,
  server,
  openRealMode,
}) => {
  await openRealMode({ lang: 'ro' });
  await server.database
    .updateTable('accounts')
    .set({ secret: 'ab'.repeat(32) })
    .execute();
  await table.bet(1000, 1);
  await table.press('deal');
  await table.finishRound();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText('Amprenta serverului nu este cea')).toBeVisible();
  await expect(dialog.getByText('as seen before the bet')).toBeHidden();
  await dialog.getByText('Detalii pentru asistență').click();
  await expect(dialog.getByText('as seen before the bet')).toBeVisible();
});

test('fun mode has no history, and an operator can hide it', async ({ table, server, openRealMode }) => {
  await table.open();
  await table.press('settings');
  await expect(table.button('history')).toHaveCount(0);
  await server.restart({ tables: { main: { settings: { history: false } } } });
  await openRealMode();
  await table.press('settings');
  await expect(table.button('history')).toHaveCount(0);
});

test(
  'a table that shows another result than the history raises the alarm, and the history remembers',
  { tag: '@slow' },
  async ({ table, page, openRealMode }) => {
    await openRealMode();
    await page.route('**/v1/commands', async (route) => {
      const json = await (await route.fetch()).json();
      if (json.round.phase === 'settled') json.round.returned += 100;
      await route.fulfill({ json });
    });
    await table.bet(1000, 1);
    await table.press('deal');
    await table.finishRound();
    await expect(page.getByRole('dialog')).toContainText('round.returned is');
    await page.reload();
    await table.press('settings history');
    await expect(entries(page)).toHaveAttribute('data-check', 'failed');
  },
);

test.describe('when the checker cannot be fetched', () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test(
    'a round is shown as unchecked, and is checked once they can',
    { tag: '@slow' },
    async ({ table, page, openRealMode }) => {
      await openRealMode();
      await page.route(/assets\/(?!dialog-contents).*\.js/, (route) => route.abort());
      await table.bet(1000, 1);
      await table.press('deal');
      await table.finishRound();
      await expect(page.locator('[data-unchecked]')).toContainText('has not been checked');
      await table.press('settings history');
      await expect(entries(page)).toHaveAttribute('data-check', 'unchecked');
      await expectNoAxeViolations(page);

      await page.unrouteAll();
      await expect(page.locator('[data-unchecked]')).toHaveCount(0);
      await page.getByRole('button', { name: 'Try again' }).click();
      await expect(entries(page)).toHaveAttribute('data-check', 'passed');
    },
  );
});
