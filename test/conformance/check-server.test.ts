import { execFile } from 'node:child_process';
import { expect, test } from 'vitest';
import { reportOn } from '../../src/cli/check-server.ts';
import { refuse } from '../../src/engine/errors.ts';
import { STATUS_OF } from '../../src/protocol/errors.ts';
import { serversOnAnyDatabase } from '../server/support/databases.ts';
import { httpAdapter, newPlayer } from '../server/support/player.ts';
import { startCheckedServer, testFlaws } from './checked-server.ts';
import { FIRST_FLAW_OF_EACH_RULE } from './flaws.ts';
import { startProxy } from './proxy.ts';

const start = serversOnAnyDatabase();
const CORS = { 'access-control-allow-origin': '*' };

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

testFlaws(start, FIRST_FLAW_OF_EACH_RULE);

test.each([
  ['one secret for every round', 'has been used', { newSecret: () => 'ab'.repeat(32) }],
  ['a stacked shoe', 'but the seeds give', { asked: { cards: 'TS TH TD AC 6S 6H 6D KC' } }],
])('catches %s', async (_flaw, words, options) => {
  const { check } = await startCheckedServer(start, options);
  const { breaches } = await check();
  expect(breaches).toContainEqual(
    expect.objectContaining({ rule: 'shuffle', message: expect.stringContaining(words) }),
  );
});

test('waits when told to, bears lost answers, and takes harmless extra fields', async () => {
  const { check } = await startCheckedServer(start);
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
  const { server, check } = await startCheckedServer(start, {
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
  const poor = await startCheckedServer(start, { asked: { balance: 98 } });
  expect(await poor.check()).toMatchObject({
    breaches: [],
    stopped: expect.stringContaining('The balance is 98'),
  });

  const { check, openRound } = await startCheckedServer(start);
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
  const { server, check } = await startCheckedServer(start);
  const calls = [];
  const location = await startProxy(server.url, (call) => void calls.push(call));
  const { stopped } = await check({ tamper: () => ({ status: 307, headers: { location } }) });
  expect(stopped).toContain('redirects');
  expect(calls).toEqual([]);
});

test('gives up on a server that never answers', async () => {
  const { check } = await startCheckedServer(start);
  expect(await check({ tamper: () => undefined })).toMatchObject({
    stopped: expect.stringContaining('got no answer'),
  });
});

test('the command passes our server, and says what it did not check', async () => {
  const { server, token } = await startCheckedServer(start);
  const result = await command([`${server.url}/`, '--rounds', '1'], { BLACKJACK_TOKEN: token });
  expect(result.stdout).toMatch(/Did not come up: .*a second page of history[^]*No breach found in 1 round /);
  expect(result.status).toBe(0);
  expect((await httpAdapter(server.url, token).history()).rounds).toMatchObject([{ bets: [100, 100, 100] }]);
});

test('the command shows the request behind a breach, and never the token', async () => {
  const { server, token } = await startCheckedServer(start);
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
  const { server } = await startCheckedServer(start);
  const { status, stdout, stderr } = await command([server.url + suffix, '--token', token]);
  expect(stdout + stderr).toContain(cause);
  expect(stdout + stderr).not.toContain('hush');
  expect(status).toBe(1);
});
