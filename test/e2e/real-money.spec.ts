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
  expect(dealers).toEqual([expect.stringMatching(/^checker/), expect.stringMatching(/^fun-mode/)]);
  expect(site.requests.filter((name) => /assets\/(fun|checker)/.test(name))).toEqual([]);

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
    await table.button('stand').click();
    await expect(notice(page)).toHaveText('Reconnecting… Nothing is lost.');
    await table.expectPhase('busy');
    await server.restart();
    await table.expectPhase('settled');
    await expect(notice(page)).toHaveCount(0);
    await table.expectMeters({ bet: 1000 });
  },
);

// A stake's ten seconds would pass in a moment on the quick clock.
test.describe('in real time', () => {
  test.use(REAL_TIME);

  for (const [lost, how, tag] of [
    [2, 'asked for again under the same id', []],
    [3, 'learnt from the session after three tries', '@slow'],
  ]) {
    test(
      `a lost reply is ${how}, and the stake is taken once`,
      { tag },
      async ({ table, page, server, openRealMode }) => {
        const token = await openRealMode({ cards: EIGHTS, balance: 10000 });
        const sent = [];
        await page.route('**/v1/commands', async (route) => {
          const response = await route.fetch();
          await (sent.push(route.request().postData()) <= lost ? route.abort() : route.fulfill({ response }));
        });
        await table.bet(1000, 1);
        await table.press('deal');
        expect(sent).toEqual([sent[0], sent[0], sent[0]]);
        await table.expectPhase('play');
        await table.expectMeters({ balance: 9000, bet: 1000 });
        expect((await callApi(server, token, '/v1/session', {})).balance).toBe(9000);
      },
    );
  }
});

test(
  'a page that opens while a stake is pending shows its round when it comes',
  { tag: '@slow' },
  async ({ table, page, server, openRealMode }) => {
    await page.route(
      '**/v1/session',
      async (route) =>
        route.fulfill({ json: { ...(await (await route.fetch()).json()), stakePending: true } }),
      { times: 1 },
    );
    const token = await openRealMode({ cards: EIGHTS });
    await callApi(server, token, '/v1/commands', {
      id: crypto.randomUUID(),
      revision: 0,
      type: 'deal',
      bets: ONE,
      clientSeed: 'earlier',
    });
    await table.expectPhase('play');
  },
);

test('with storage blocked, a round that ends during a reload is shown', async ({
  table,
  page,
  server,
  openRealMode,
}) => {
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
  });
  const token = await openRealMode({ cards: 'TS 9H TD 9C', settings: null });
  await table.bet(1000, 1);
  await table.press('deal');
  await callApi(server, token, '/v1/commands', {
    id: crypto.randomUUID(),
    revision: 1,
    type: 'act',
    action: 'stand',
  });
  await page.reload();
  await table.expectMeters({ bet: 1000, win: 2000 });
  await page.reload();
  await table.expectPhase('betting');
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

  test('the page tells of an idle session without waiting for a press, but only once it has ended', async ({
    table,
    page,
    server,
    openRealMode,
  }) => {
    await page.clock.install();
    await openRealMode();
    await table.bet(1000, 1);
    // The server's clock has not moved, as if the token were in use on another device.
    await Promise.all([
      page.waitForEvent('requestfinished', (request) => request.url().endsWith('/v1/session')),
      page.clock.fastForward('30:01'),
    ]);
    await table.press('settings history');
    await expect(page.getByRole('dialog')).toContainText('no finished rounds');
    await table.press('close');

    const commands = [];
    page.on('request', (request) => request.url().endsWith('/v1/commands') && commands.push(request));
    await server.advance(31 * 60_000);
    await expect(async () => {
      await page.clock.fastForward('30:01');
      await expect(page.locator('#fault-message')).toHaveText(/^Your session has ended/, { timeout: 2000 });
    }).toPass();
    await page.keyboard.press('g');
    await expect(page.locator('#controls')).toBeEmpty();
    expect(commands).toEqual([]);
  });
});

test.describe('at a table that shows the sitting', () => {
  test.use({ serverConfig: { tables: { main: { jurisdiction: { timePlayed: true } } } } });

  test('reading the history keeps it alive', async ({ table, page, server, openRealMode }) => {
    const token = await openRealMode();
    await server.advance(20 * 60_000);
    await Promise.all([page.waitForResponse('**/v1/session'), table.press('settings history')]);
    await server.advance(20 * 60_000);
    expect((await callApi(server, token, '/v1/session', {})).sitting.playedMs).toBeGreaterThan(40 * 60_000);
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
      await expect(page.locator('[data-plaque]')).toHaveText('Round voidStaked€10.00Returned€10.00');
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
