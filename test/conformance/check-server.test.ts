import { execFile } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { notMet } from '../../src/conformance/findings.ts';
import { reportOn } from '../../src/cli/check-server.ts';
import { checkServer } from '../../src/conformance/check-server.ts';
import { refuse } from '../../src/engine/errors.ts';
import { STATUS_OF } from '../../src/protocol/errors.ts';
import { provenShoe } from '../../src/fairness/shuffle.ts';
import { serversOnAnyDatabase } from '../server/support/databases.ts';
import { httpAdapter, newPlayer } from '../server/support/player.ts';
import { FLAWS } from './flaws.ts';
import { startProxy } from './proxy.ts';

const start = serversOnAnyDatabase();
const CORS = { 'access-control-allow-origin': '*' };

function counting(name) {
  let count = 0;
  return () => `${name} ${count++}`;
}

/** Our server and a player on it. Secrets and seeds are fixed, so each run deals the same cards. */
async function openHouse({ asked, secrets = 'secret', ...options } = {}) {
  const next = counting(secrets);
  const server = await start({
    newSecret: () => createHash('sha256').update(next()).digest('hex'),
    ...options,
  });
  const { token, player } = await server.mint(asked);
  const { database, ledger } = server;
  const account = database.selectFrom('accounts').where('player', '=', player);
  const context = {
    token,
    nextSecret: async () => (await account.select('secret').executeTakeFirst()).secret,
    redraw: () =>
      database
        .updateTable('accounts')
        .set({ secret: createHash('sha256').update(randomUUID()).digest('hex') })
        .where('player', '=', player)
        .execute(),
    charge: (amount) =>
      ledger.debit({ id: randomUUID(), roundId: randomUUID(), player, currency: 'EUR', amount }),
    async openRound() {
      const round = await database
        .selectFrom('rounds')
        .selectAll()
        .where('accountId', '=', account.select('id'))
        .where('phase', '=', 'open')
        .executeTakeFirst();
      if (!round) return undefined;
      const { bets, cards } = round.record;
      return {
        ...round,
        hidden: cards[2 * bets.filter(Boolean).length + 1],
        next: provenShoe(6, round)(cards.length),
      };
    },
  };
  async function check({ tamper, rounds = 1, ...plan } = {}) {
    const url = tamper ? await startProxy(server.url, tamper) : server.url;
    return checkServer({
      url,
      token,
      origin: 'https://games.example',
      rounds,
      newClientSeed: counting('seed'),
      ...plan,
    });
  }
  return { ...context, server, check };
}

function command(args, env = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env } };
    execFile(
      process.execPath,
      ['dist/lib/cli/main.js', 'check-server', ...args],
      options,
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

const CLEAN = { breaches: [], stopped: undefined };

test('our server passes, in every situation that the check knows', async () => {
  // Chosen so that 21 rounds, one more than a page of history, hold every action and outcome.
  const { check } = await openHouse({ secrets: 'secret 342' });
  const findings = await check({ rounds: 21 });
  expect(findings).toMatchObject({ ...CLEAN, rounds: 21, otherFields: new Set() });
  expect(notMet(findings.met)).toEqual([]);
});

test.each(FLAWS)('catches %s', async (_flaw, rule, words, tampering, rounds = 1) => {
  const context = await openHouse();
  const { breaches } = await context.check({ tamper: tampering(context), rounds });
  const messages = breaches.filter((breach) => breach.rule === rule).map(({ message }) => message);
  expect(messages).toContainEqual(expect.stringContaining(words));
  expect(await context.openRound()).toBeUndefined();
});

test.each([
  ['one secret for every round', 'has been used', { newSecret: () => 'ab'.repeat(32) }],
  ['a stacked shoe', 'but the seeds give', { asked: { cards: 'TS TH TD AC 6S 6H 6D KC' } }],
])('catches %s', async (_flaw, words, options) => {
  const { check } = await openHouse(options);
  const { breaches } = await check();
  expect(breaches).toContainEqual(
    expect.objectContaining({ rule: 'shuffle', message: expect.stringContaining(words) }),
  );
});

test('waits when told to, bears lost answers, and takes harmless extra fields', async () => {
  const { check } = await openHouse();
  const troubles = ['unavailable', 'lost', 'rate-limited', 'too-soon'];
  const troubled = new Set();
  let lastRound;
  async function tamper(call, forward) {
    const id = call.body?.id;
    const trouble = id && !troubled.has(id) && troubles[troubled.add(id).size % 8];
    if (trouble && trouble !== 'lost')
      return { status: STATUS_OF[trouble], headers: CORS, body: refuse(trouble, 'Wait.') };
    const answer = await forward(call);
    const { round, table } = answer.body ?? {};
    if (round?.proof) lastRound = round.dealer;
    if (round) round.upCard = round.dealer[0];
    if (table) answer.body.lastRound = lastRound;
    return trouble === 'lost' ? undefined : answer;
  }
  const findings = await check({ tamper, rounds: 2 });
  expect(findings).toMatchObject({ ...CLEAN, rounds: 2 });
  expect(reportOn(findings, 'a token')).toMatch(/Unknown fields.*round\.upCard/);
});

test('finishes a round that was left open, under other rules and limits', async () => {
  const rules = { decks: 2, dealerHitsSoft17: true, doubleAfterSplit: false };
  const { server, check } = await openHouse({
    config: { tables: { main: { rules, currencies: { EUR: { min: 2 } } } } },
  });
  const player = await newPlayer(server, { cards: '8S AH 8D 9C' });
  const { round } = await player.deal();
  const { breaches, rounds } = await check({ token: player.token });
  expect(rounds).toBe(1);
  // Its cards were stacked, which shows in history and nowhere else.
  expect(breaches).toMatchObject([{ rule: 'history', message: expect.stringContaining(round.id) }]);
});

test('stops, and does not pass, when the money runs out or it is interrupted', async () => {
  const poor = await openHouse({ asked: { balance: 98 } });
  expect(await poor.check()).toMatchObject({
    breaches: [],
    stopped: expect.stringContaining('The balance is 98'),
  });

  const { check, openRound } = await openHouse();
  const interrupt = new AbortController();
  async function tamper(call, forward) {
    const answer = await forward(call);
    if (answer.body?.events) interrupt.abort();
    return answer;
  }
  const findings = await check({ tamper, rounds: 9, signal: interrupt.signal });
  expect(findings).toMatchObject({ breaches: [], rounds: 1, stopped: 'It was interrupted.' });
  expect(await openRound()).toBeUndefined();
});

test('follows no redirect', async () => {
  const { server, check } = await openHouse();
  const calls = [];
  const location = await startProxy(server.url, (call) => void calls.push(call));
  const { stopped } = await check({ tamper: () => ({ status: 307, headers: { location } }) });
  expect(stopped).toContain('redirects');
  expect(calls).toEqual([]);
});

test('gives up on a server that never answers', async () => {
  const { check } = await openHouse();
  expect(await check({ tamper: () => undefined })).toMatchObject({
    stopped: expect.stringContaining('got no answer'),
  });
});

test('the command passes our server, and says what it did not check', async () => {
  const { server, token } = await openHouse();
  const result = await command([`${server.url}/`, '--rounds', '1'], { BLACKJACK_TOKEN: token });
  expect(result.stdout).toMatch(/Did not come up: .*a second page of history[^]*No breach found in 1 round /);
  expect(result.status).toBe(0);
  expect((await httpAdapter(server.url, token).history()).rounds).toMatchObject([{ bets: [100, 100, 100] }]);
});

test('the command shows the request behind a breach, and never the token', async () => {
  const { server, token } = await openHouse();
  const url = await startProxy(server.url, async (call, forward) => {
    const answer = await forward(call);
    if (answer.body?.events) answer.body.balance = call.headers.authorization;
    return answer;
  });
  const { status, stdout, stderr } = await command([url, '--token', token, '--rounds', '1']);
  expect(stdout).toMatch(
    /BREACH \(schema\).*\n.*not "Bearer TOKEN".*\n +POST \/v1\/commands \{.*"deal".*\} -> 200/,
  );
  expect(stdout + stderr).not.toContain(token.slice(0, 12));
  expect(status).toBe(1);
});

test.each([
  ['answers unauthorized', '', 'hush-hush'],
  ['no password, query or fragment', '/?token=hush-hush', 'hush-hush'],
  ['There is no /v1/session', '/elsewhere', 'hush-hush'],
  ['no spaces', '', 'Bearer hush-hush'],
])('the command names bad input: %s', async (cause, suffix, token) => {
  const { server } = await openHouse();
  const { status, stdout, stderr } = await command([server.url + suffix, '--token', token]);
  expect(stdout + stderr).toContain(cause);
  expect(stdout + stderr).not.toContain('hush');
  expect(status).toBe(1);
});
