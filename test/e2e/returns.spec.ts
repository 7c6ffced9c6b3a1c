import { expect, test } from './support/table.ts';

const fetchedAnalyser = ({ site }) => site.requests.some((name) => name.includes('start-analyser'));

test("a title's name and return come with the build", async ({ table, page }) => {
  await table.open({ table: 'single-deck', lang: 'ro' });
  await expect(page).toHaveTitle('Blackjack cu un pachet');
  await table.press('rules');
  await expect(page.getByRole('dialog')).toContainText(/este de 99,59\s%/);
  expect(fetchedAnalyser(table)).toBe(false);
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("any other table's return is computed when the rules are opened, and again after a failure", async ({
    table,
    page,
    site,
  }) => {
    const config = { table: { game: 'side-bets', name: '<i>Salon</i>', rules: { blackjackPays: '6:5' } } };
    await table.open({ config });
    await expect(page).toHaveTitle('<i>Salon</i>');
    expect(fetchedAnalyser(table)).toBe(false);

    site.overrides.set('assets/start-analyser', 503);
    await table.press('rules');
    const rules = page.getByRole('dialog');
    await expect(rules).toContainText('The return to player could not be worked out.');
    site.overrides.delete('assets/start-analyser');
    await table.press('close rules');
    await expect(rules).toContainText(/<i>Salon<\/i>.*is 98\.39%.*Pairs is 93\.89%.*Poker hand is 95\.38%/);
    await expect(rules).not.toContainText(/even money|3 to 2/i);
  });
});

test('a table that favours the player does not open, and one deck at 6 to 5 does', async ({
  table,
  page,
}) => {
  const tables = { generous: { rules: { decks: 1 } }, usual: { rules: { decks: 1, blackjackPays: '6:5' } } };
  await table.open({ config: { tables }, table: 'generous', phase: 'error' });
  await expect(page.locator('#fault-details')).toContainText('rules make the main game return 100.14%');
  await table.open({ table: 'usual' });
});
