import { describe, expect, test } from 'vitest';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { request, newPlayer } from '../support/player.ts';
import { startWithHub88, keys } from '../support/hub88/servers.ts';
import { refusing } from '../support/hub88/faults.ts';
import { signature } from '../support/hub88/keys.ts';
import { LAUNCH } from '../support/hub88/test-wallet.ts';

const start = serversOnAnyDatabase();
const REAL = { ...LAUNCH, user: 'ana', token: 'a-casino-token', currency: 'EUR' };
const parametersOf = (url) => Object.fromEntries(new URL(url).searchParams);

describe('a signature', () => {
  test.each([
    ['that is missing', () => undefined],
    ['that is rubbish', () => '!'],
    ['by another key', (body) => signature(body, keys.game.privateKey)],
    ['of other bytes', (body) => signature(`${body} `, keys.hub.privateKey)],
  ])('%s does nothing', async (_name, sign) => {
    const { wallet, server } = await startWithHub88(start);
    for (const route of ['url', 'list', 'round']) {
      const answer = await wallet.call(`${server.url}/game/${route}`, { ...REAL, user: 'unsigned' }, sign);
      expect(answer).toEqual({ status: 401, body: { error: expect.stringContaining('X-Hub88-Signature') } });
    }
    expect(
      await server.database.selectFrom('accounts').select('id').where('player', '=', 'unsigned').execute(),
    ).toEqual([]);
  });

  test('is of the bytes as they came, and the list is given for it', async () => {
    const { wallet, server } = await startWithHub88(start, { hub88: { listing: { name: 'Vingt-et-un' } } });
    const { body } = await wallet.call(
      `${server.url}/game/list`,
      '{ "operator_id" : 1.0,\n"meta": "\\u0219ș" }',
    );
    expect(body).toMatchObject([{ game_code: 'blackjack', name: 'Vingt-et-un', enabled: true }]);
  });
});

describe('a launch', () => {
  test("asks the wallet nothing, hides the casino's token, and keeps its links with the session", async () => {
    const links = { lobby: 'https://table.example/', deposit: 'https://table.example/pay' };
    const { server, newPlayer } = await startWithHub88(start, { tables: { main: { links } } });
    const player = await newPlayer({
      lang: 'ro',
      lobby_url: 'https://casino.example/a?b=c',
      deposit_url: 'javascript:alert(1)',
    });
    expect(player.url).toBe(`${server.url}/?mode=real&token=${player.token}&lang=ro`);
    expect(player.calls.balance).toHaveLength(1);
    const session = await player.open();
    expect(session.balance).toBe(10000);
    expect(session.table.links).toEqual({ ...links, lobby: 'https://casino.example/a?b=c' });
    expect(JSON.stringify([player.url, session, server.logs])).not.toContain(player.walletToken);
    expect((await request(`${server.url}/v1/session`, player.walletToken, {})).status).toBe(401);
  });

  test("in XXX plays for fun, at the operator's table and the page's own address", async () => {
    const hub88 = { pageUrl: 'https://cdn.example/blackjack/', operators: { 7: 'high' } };
    const { wallet, server } = await startWithHub88(start, { tables: { main: {}, high: {} }, hub88 });
    const links = { lobby_url: 'https://casino.example/?a=1&b=2', deposit_url: 'https://casino.example/pay' };
    const { body } = await wallet.call(`${server.url}/game/url`, {
      ...LAUNCH,
      ...links,
      operator_id: 7,
      currency: 'XXX',
      token: null,
    });
    expect(body.url.split('?')[0]).toBe(hub88.pageUrl);
    expect(parametersOf(body.url)).toEqual({
      mode: 'fun',
      table: 'high',
      lang: 'en',
      lobbyUrl: links.lobby_url,
      depositUrl: links.deposit_url,
    });
  });

  test.each([
    [{ ...REAL, token: undefined }, 'user and token are needed'],
    [{ ...REAL, user: '' }, 'user and token are needed'],
    [{ ...REAL, user: 'a\0' }, 'user must be a name'],
    [{ ...REAL, currency: 'BTC' }, 'currency must be one of EUR, GBP, RON, USD, not "BTC"'],
    [{ ...REAL, game_code: 'roulette' }, 'game_code must be "blackjack"'],
    [{ ...REAL, operator_id: undefined }, 'operator_id is missing'],
    ['{', 'not valid JSON'],
  ])('with %j is refused, saying %j', async (asked, message) => {
    const { wallet, server } = await startWithHub88(start);
    expect(await wallet.call(`${server.url}/game/url`, asked)).toEqual({
      status: 400,
      body: { error: expect.stringContaining(message) },
    });
  });

  test("one name at two operators, or in the demo, is three players, and no server takes another wallet's token", async () => {
    const casino = await startWithHub88(start);
    const demo = await start();
    const first = await casino.newPlayer({ cards: 'TS 9H 8D QC' });
    const { round } = await first.deal();
    const { user } = first;
    const inDemo = await newPlayer(demo, { player: user });
    expect((await (await casino.newPlayer({ user, operator_id: '1' })).open()).round).toEqual(round);
    expect((await (await casino.newPlayer({ user, operator_id: 2 })).open()).round).toBeNull();
    expect((await inDemo.open()).round).toBeNull();
    expect((await request(`${casino.server.url}/v1/session`, inDemo.token, {})).status).toBe(401);
    expect((await request(`${demo.url}/v1/session`, first.token, {})).status).toBe(401);
    await demo.advance(25 * 3_600_000);
    expect((await first.open()).round).toEqual(round);
  });
});

describe('with several titles and casinos', () => {
  const uk = { jurisdiction: 'GB', currencies: { EUR: { max: 1000 } } };
  const config = {
    tables: { main: {}, european: { game: 'european' }, uk, 'uk-european': { ...uk, game: 'european' } },
    hub88: { casinos: [{ country: 'GB', table: 'uk' }], operators: { 1: 'main' }, refuseUnlisted: true },
  };

  test('the server warns at its start while unlisted launches are let in', async () => {
    const { server } = await startWithHub88(start, { tables: config.tables });
    expect(server.logs.join()).toContain('hub88.refuseUnlisted is off');
  });

  test('the code and the country choose the table, and the wallet hears that code', async () => {
    const { wallet, server, newPlayer } = await startWithHub88(start, config);
    const { body: games } = await wallet.call(`${server.url}/game/list`, {});
    expect(games.map(({ game_code, url_thumb }) => [game_code, url_thumb])).toEqual([
      ['blackjack', `${server.url}/titles/classic.jpg`],
      ['blackjack-european', `${server.url}/titles/european.jpg`],
    ]);

    const { game_code } = games[1];
    const player = await newPlayer({ game_code, country: 'gb', sub_partner_id: 42, cards: 'TS 9H QD 8C' });
    expect((await player.open()).table).toMatchObject({
      game: 'european',
      limits: { max: 1000 },
      jurisdiction: { minRoundSeconds: 5 },
    });
    const { id } = (await player.deal()).round;
    await player.act('stand');
    expect(player.calls).toMatchObject({ bet: [{ game_code }], win: [{ game_code }] });
    expect(
      await server.database.selectFrom('debits').select('subPartner').where('roundId', '=', id).execute(),
    ).toEqual([{ subPartner: '42' }]);

    const unreadable = { ...REAL, operator_id: 1, sub_partner_id: {}, country: false };
    expect((await wallet.call(`${server.url}/game/url`, unreadable)).status).toBe(200);

    for (const currency of ['EUR', 'XXX']) {
      expect(await wallet.call(`${server.url}/game/url`, { ...REAL, operator_id: 2, currency })).toEqual({
        status: 400,
        body: { error: expect.stringContaining('No table is configured') },
      });
    }
  });
});

test.each([
  ['EUR', 2, 1_002_000, 2_505_000],
  ['JPY', 0, 100_200_000, 250_500_000],
  ['mBTC', 5, 1002, 2505],
])('%s, with %i decimals, is sent in hundred-thousandths', async (currency, decimals, bet, win) => {
  const casino = await startWithHub88(start, {
    tables: { main: { currencies: { [currency]: { decimals } } } },
  });
  const player = await casino.newPlayer({ currency, balance: 1e6, cards: 'AS 9H KD 9C' });
  const unit = bet / 1002;
  // The part of a balance that no stake can use is not shown.
  casino.wallet.ledger.balances.set(player.user, 5000 * unit + (unit - 1));
  expect((await player.deal([1002, 0, 0])).balance).toBe(6503);
  expect(player.calls).toMatchObject({ bet: [{ currency, amount: bet }], win: [{ currency, amount: win }] });
});

describe("a round's page", () => {
  const addressOf = ({ wallet, server }, asked) =>
    wallet.call(`${server.url}/game/round`, { operator_id: 1, ...asked });
  const textAt = async (url) => (await fetch(url)).text();

  test('holds no card or secret until the round is over, and then all of it', async () => {
    const casino = await startWithHub88(start);
    const player = await casino.newPlayer({ user: '<i>ana</i>', cards: 'TS 9H QD 8C' });
    const { id } = (await player.deal()).round;
    const { url } = (await addressOf(casino, { round: id, user: player.user })).body;
    const early = await textAt(url);
    expect(early).toContain('Still in play');
    expect(early).not.toMatch(/[♠♥♦♣]|[\da-f]{64}/);

    const { proof } = (await player.act('stand')).round;
    const byWin = await addressOf(casino, { transaction_uuid: player.calls.win[0].transaction_uuid });
    const other = await casino.another();
    const page = await textAt(byWin.body.url.replace(casino.server.url, other.url));
    for (const fact of [id, '8♣', '10♠', '20.00 EUR', proof.serverSeed, '&lt;i>ana'])
      expect(page).toContain(fact);
    expect(page).not.toContain(player.walletToken);
  });

  test('is only for its own operator and user, and for an hour', async () => {
    const casino = await startWithHub88(start);
    const player = await casino.newPlayer();
    player.faults.bet.push(refusing('RS_ERROR_UNKNOWN'));
    await player.deal();
    const { round } = player.calls.bet[0];
    for (const [asked, status] of [
      [{ round, user: 'bob' }, 404],
      [{ round, operator_id: 2 }, 404],
      [{ round, transaction_uuid: crypto.randomUUID() }, 404],
      [{ round: 'x' }, 400],
      [{ user: player.user }, 400],
    ])
      expect((await addressOf(casino, asked)).status).toBe(status);

    const { url } = (await addressOf(casino, { round })).body;
    expect(await textAt(url)).toContain('Not dealt');
    for (const forged of [
      url.replace(round, crypto.randomUUID()),
      url.replace(/\.(\d{13})\./, '.9$1.'),
      `${url}&pass=`,
    ])
      expect((await fetch(forged)).status).toBe(404);
    await casino.server.advance(3_600_000);
    expect((await fetch(url)).status).toBe(404);
  });
});
