import { readdirSync, readFileSync } from 'node:fs';
import { callApi, test } from './support/server.ts';
import { expect, PHONE, REAL_TIME } from './support/table.ts';

const notice = (page) => page.locator('[data-notice]');
const EIGHTS = '8S 6H 8D TC 3S TH 9D 7C';
const ONE = [0, 1000, 0];

test.use({ expectedErrors: /Failed to load resource/ });

test('a static copy of the site plays on a server at another origin, and loads no dealer', async ({
  table,
  page,
  site,
  server,
  openRealMode,
}) => {
  site.overrides.set('config.json', JSON.stringify({ apiUrl: server.url }));
  const token = await openRealMode({ from: site.url, balance: 5000, apiUrl: 'http://127.0.0.1:9/' });
  await expect(page.getByText('Real play')).toBeVisible();
  const dealers = readdirSync('dist/web/assets').filter(
    (name) =>
      name.endsWith('.js') && readFileSync(`dist/web/assets/${name}`, 'utf8').includes('Too few cards'),
  );
  expect(dealers).toHaveLength(1);
  expect(
    site.requests.filter((name) => /assets\/(fun|checker)/.test(name) || name.includes(dealers[0])),
  ).toEqual([]);

  await table.bet(1000, 0, 1);
  await table.press('deal');
  await expect(table.button('hint')).toHaveCount(0);
  await table.finishRound();
  const [round] = (await callApi(server, token, '/v1/history')).rounds;
  await table.expectMeters({ balance: 3000 + round.returned, bet: 2000, win: round.returned });
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test(
    "a reload in mid-split resumes it, under the server's own CSP",
    { tag: '@webgl' },
    async ({ table, page, openRealMode }) => {
      await openRealMode({ cards: EIGHTS, balance: 10000 });
      await table.bet(1000, 1);
      await table.press('deal split double');
      await page.reload();
      await table.expectPhase('play');
      await expect(notice(page)).toHaveAttribute('data-notice', 'resumed');
      await table.expectMeters({ balance: 7000, bet: 3000, win: 0 });
      await table.expectCards(ONE, 'split double', { dealer: '6r ##', '1a': '8b 3b 9r', '1b': '8r 10r' });
      await table.press('stand');
      await table.expectMeters({ balance: 13000, win: 6000 });
    },
  );
});

test(
  'with the server away the table says so, and goes on when it is back',
  { tag: '@slow' },
  async ({ table, page, server, openRealMode }) => {
    await openRealMode({ cards: EIGHTS, balance: 10000 });
    await table.bet(1000, 1);
    await table.press('deal');
    await server.stop();
    await table.button('split').click();
    await expect(notice(page)).toHaveText('Reconnecting… Nothing is lost.');
    await table.expectPhase('busy');
    await server.restart();
    await table.expectPhase('play');
    await expect(notice(page)).toHaveCount(0);
    await table.expectMeters({ balance: 8000, bet: 2000 });
  },
);

test('a lost reply is asked for again under the same id, and the stake is taken once', async ({
  table,
  page,
  server,
  openRealMode,
}) => {
  const token = await openRealMode({ cards: EIGHTS, balance: 10000 });
  const sent = [];
  await page.route('**/v1/commands', async (route) => {
    const response = await route.fetch();
    await (sent.push(route.request().postData()) <= 2 ? route.abort() : route.fulfill({ response }));
  });
  await table.bet(1000, 1);
  await table.press('deal');
  expect(sent).toEqual([sent[0], sent[0], sent[0]]);
  await table.expectMeters({ balance: 9000, bet: 1000 });
  expect((await callApi(server, token, '/v1/session', {})).balance).toBe(9000);
});

test(
  'a second tab catches up, and its stale press does nothing',
  { tag: '@slow' },
  async ({ table, page, server, openRealMode }) => {
    const token = await openRealMode({ cards: EIGHTS, balance: 10000 });
    const elsewhere = async (action) => {
      const { revision } = await callApi(server, token, '/v1/session', {});
      await callApi(server, token, '/v1/commands', {
        id: crypto.randomUUID(),
        revision,
        type: 'act',
        action,
      });
    };
    await table.bet(1000, 1);
    await table.press('deal');
    await elsewhere('split');
    await table.press('hit');
    await expect(notice(page)).toHaveAttribute('data-notice', 'caught-up');
    await table.expectCards(ONE, 'split', { dealer: '6r ##', '1a': '8b 3b', '1b': '8r 10r' });

    await elsewhere('stand');
    await elsewhere('stand');
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await table.expectPhase('settled');
    await table.expectMeters({ balance: 12000, bet: 2000, win: 4000 });
  },
);

test(
  'an idle session ends with a clear message, and the round waits for the next',
  { tag: '@slow' },
  async ({ table, page, server, openRealMode }) => {
    await openRealMode({ player: 'one', cards: EIGHTS, balance: 10000, lang: 'ro' });
    await table.bet(1000, 1);
    await table.press('deal');
    await server.advance(31 * 60_000);
    await table.button('stand').click();
    await table.expectPhase('error');
    await expect(page.locator('#fault-message')).toHaveText(/^Sesiunea ta s-a încheiat/);
    await openRealMode({ player: 'one', phase: 'play' });
    await table.expectMeters({ balance: 9000, bet: 1000 });
  },
);

test.describe('on a controlled clock', () => {
  test.use(REAL_TIME);

  test('the page tells of an idle session without waiting for a press', async ({
    table,
    page,
    server,
    openRealMode,
  }) => {
    await page.clock.install();
    const token = await openRealMode();
    await table.bet(1000, 1);
    await page.clock.fastForward('29:00');
    await table.expectPhase('betting');
    await page.clock.fastForward('01:01');
    await expect(page.locator('#fault-message')).toHaveText(/^Your session has ended/);
    // The server's clock has not moved, so only the page can keep this key from dealing.
    await page.keyboard.press('g');
    expect((await callApi(server, token, '/v1/session', {})).revision).toBe(0);
    await expect(page.locator('#controls')).toBeEmpty();
  });
});

test('a bad token never falls back to fun mode', async ({ page, openRealMode }) => {
  await openRealMode({ token: 'not-a-token', phase: 'error' });
  await expect(page.locator('#fault-message')).toHaveText(/^You are not signed in/);
  await expect(page.locator('canvas')).toHaveCount(0);
});

test('a reply that breaks the schemas stops the table and names the field', async ({
  table,
  page,
  openRealMode,
}) => {
  await openRealMode();
  await page.route('**/v1/commands', async (route) => {
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), balance: 12.5 } });
  });
  await table.bet(1000, 1);
  await table.button('deal').click();
  await expect(page.locator('#fault-details')).toContainText('breaks the protocol: balance');
});

for (const found of ['a move', 'a reload'])
  test(
    `a round that cannot be continued is void at ${found}, and its stake comes back`,
    { tag: '@slow' },
    async ({ table, page, server, openRealMode }) => {
      await openRealMode({ cards: EIGHTS, balance: 10000 });
      await table.bet(1000, 1);
      await table.press('deal');
      await server.database.updateTable('rounds').set({ record: '{}' }).execute();
      await (found === 'a move' ? table.press('hit') : page.reload());
      await expect(page.locator('[data-plaque]')).toHaveText('Round void€10.00');
      await table.expectMeters({ balance: 10000 });
      await page.reload();
      await table.expectPhase('betting');
    },
  );

test.describe("with an operator's own table", () => {
  const main = { periods: { idleMinutes: 20, unfinishedHours: 1 }, termsUrl: 'https://casino.example/terms' };
  test.use({ serverConfig: { tables: { main } } });

  test('the rules page gives its periods and its terms', async ({ table, page, openRealMode }) => {
    await openRealMode({ lang: 'ro' });
    await table.press('rules');
    await expect(page.getByRole('dialog')).toContainText('așteaptă 1 oră');
    await expect(page.getByRole('dialog')).toContainText('după 20 de minute');
    await expect(page.getByRole('link')).toHaveAttribute('href', main.termsUrl);
  });

  test('no bet is dealt under rules that the player has not been shown', async ({
    table,
    page,
    server,
    openRealMode,
  }) => {
    await openRealMode({ balance: 10000 });
    await table.bet(1000, 1);
    await server.restart({ tables: { main: { ...main, rules: { decks: 8 } } } });
    await table.press('deal');
    await expect(notice(page)).toHaveAttribute('data-notice', 'new-table');
    await table.expectMeters({ balance: 10000, bet: 0 });
    await table.press('rules');
    await expect(page.getByRole('dialog')).toContainText('8 decks');
  });
});
