import { createServer } from 'node:http';
import * as v from 'valibot';
import { expect, onTestFinished, test } from 'vitest';
import { ApiClient } from '../../../src/client/adapters/api-client.ts';

const refusal = (code) => JSON.stringify({ error: { code, message: '' } });
const GOOD = [200, '{"balance":5}'];

/** Asks a server that gives these answers in turn. 'silence' never answers, and 'cut' drops the connection. */
async function askOf(answers, tries = Infinity) {
  const [bodies, states] = [[], []];
  const server = createServer(async (request, response) => {
    bodies.push(`${request.url} ${Buffer.concat(await request.toArray())}`);
    const answer = answers[bodies.length - 1];
    if (answer === 'cut') request.socket.destroy();
    else if (answer !== 'silence') response.writeHead(answer[0]).end(answer[1]);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const apiUrl = `http://127.0.0.1:${server.address().port}/casino/`;
  const client = new ApiClient({
    apiUrl,
    token: 't',
    timeoutMs: answers.includes('silence') ? 3000 : 60_000,
    onStatus: ({ connection }) => states.push(connection),
  });
  const answer = await client.request({
    path: '/v1/commands',
    body: { id: 1 },
    schema: v.object({ balance: v.number() }),
    tries,
  });
  return { answer, bodies, states };
}

test.each([
  ['a cut connection', ['cut']],
  ['silence', ['silence']],
  ['unavailable', [[503, refusal('unavailable')]]],
  ["a proxy's error page", [[502, '<html>']]],
  ['a rate limit that follows a lost copy', ['cut', [429, refusal('rate-limited')]]],
])('after %s the same request is sent again', async (_name, faults) => {
  expect(await askOf([...faults, GOOD])).toEqual({
    answer: { balance: 5 },
    bodies: Array(faults.length + 1).fill('/casino/v1/commands {"id":1}'),
    states: ['waiting', 'reconnecting', 'idle'],
  });
});

test.each([
  [422, 'insufficient-funds'],
  [429, 'rate-limited'],
])('a first answer of %i is final', async (status, code) => {
  expect(await askOf([[status, refusal(code)]])).toMatchObject({
    answer: { error: { code } },
    states: ['waiting', 'idle'],
  });
});

test('a wallet that refuses is an answer, and the stake is not offered to it again', async () => {
  const error = { code: 'unavailable', reason: 'wallet-refuses', message: '' };
  expect(await askOf([[503, JSON.stringify({ error })], GOOD])).toEqual({
    answer: { error },
    bodies: ['/casino/v1/commands {"id":1}'],
    states: ['waiting', 'idle'],
  });
});

test('a question is given up after its tries', async () => {
  expect(await askOf(['cut', 'cut'], 2)).toMatchObject({
    answer: { error: { code: 'unavailable' } },
    states: ['waiting', 'reconnecting', 'idle'],
  });
});

test.each([
  [[200, '{"balance":"5"}'], /HTTP 200, breaks the protocol: balance/],
  [[404, '<html>'], /HTTP 404, breaks the protocol: it is not JSON/],
])('%j is a fault that names its cause', async (answer, message) => {
  await expect(askOf([answer])).rejects.toThrow(message);
});
