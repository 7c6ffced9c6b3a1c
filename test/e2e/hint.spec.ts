import { expect, test } from './support/table.ts';

const best = (page) => page.locator('[data-best]');
const worths = (page) => page.locator('[data-worth]').allTextContents();

for (const [name, cards, actions, answer, figures] of [
  ['splits 8-8 against a 10', '8S TH 8D 9C', '', 'split', ['-€4.83', '-€10.71', '-€5.35', '-€5.37']],
  ['declines insurance', 'TS AH 9D KC', '', 'decline', ['-€1.51', '-€1.12']],
  ['declines even money', 'AS AH KD 9C', '', 'decline', ['+€10.00', '+€10.39']],
  ['stands on 4-5-7 against a 10', '4S TH 5D 9C 7S', 'hit', 'stand', ['-€5.46', '-€5.39']],
]) {
  test(`the hint ${name}`, async ({ table, page }) => {
    await table.open({ cards });
    await table.bet(1000, 1);
    await table.press(`deal ${actions} hint`);
    await expect(best(page)).toHaveAttribute('data-action', answer);
    expect(await worths(page)).toEqual(figures);
  });
}

test('the hint loads on first use, runs in a worker, and goes with the next move', async ({
  table,
  page,
  site,
}) => {
  await table.open({ cards: '2S 6H 3D 9C 4S', settings: { speed: 'turbo', muted: true } });
  await table.bet(1000, 1);
  await table.press('deal');
  const fetched = () => site.requests.filter((name) => name.startsWith('assets/start'));
  expect([fetched(), page.workers()]).toEqual([[], []]);
  await page.keyboard.press('i');
  await expect(page.getByRole('alert')).toContainText('Best move: Hit.');
  expect([fetched().length, page.workers().length]).toEqual([1, 1]);
  await table.press('hit');
  expect(await worths(page)).toEqual([]);
});

test('the hint marks only a move that can be paid for', async ({ table, page }) => {
  await table.open({
    cards: '5S 6H 6D 9C',
    config: { table: { currencies: { EUR: { funBalance: 1000 } } } },
  });
  await table.bet(1000, 1);
  await table.press('deal hint');
  await expect(best(page)).toHaveAttribute('data-action', 'hit');
});

test('an operator can turn the hint off, and the rules page still states the return', async ({
  table,
  page,
}) => {
  await table.open({ cards: 'TS 6H 6D 9C', config: { table: { hint: false } } });
  await table.bet(1000, 1);
  await table.press('deal');
  await expect(table.button('hint')).toHaveCount(0);
  await table.press('rules');
  await expect(page.getByRole('dialog')).toContainText('the return to player is 99.59%.');
  await expect(page.getByRole('dialog')).not.toContainText('Hint');
});

test.describe('when the hint cannot be fetched', () => {
  test.use({ expectedErrors: /Failed to load resource/ });
  test('the player is told, and can ask again', async ({ table, page, site }) => {
    site.overrides.set('assets/start', 503);
    await table.open({ cards: 'TS 9H KD 9C' });
    await table.bet(1000, 1);
    await table.press('deal hint');
    await expect(page.locator('[data-notice]')).toHaveAttribute('data-notice', 'no-hint');
    site.overrides.clear();
    // At a new address, since some browsers remember a failed import.
    await Promise.all([page.waitForRequest(/start-analyser.*\?retry=1$/), table.press('hint')]);
    await expect(best(page)).toHaveAttribute('data-action', 'stand');
    await table.press('stand');
    await table.expectMeters({ win: 2000 });
  });
});
