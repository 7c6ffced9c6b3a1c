import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { Hub88Wallet, walletTokenFor } from '../../../src/server/wallets/hub88/wallet.ts';

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const ACCOUNT = {
  player: 'ana',
  currency: 'EUR',
  operator: '',
  walletToken: walletTokenFor({ token: 't', currency: 'EUR', decimals: 2 }),
};

async function askBalance(respond, { credentials = '', timeoutMs = 60_000 } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(request);
    const { request_uuid } = await json(request);
    respond(response, JSON.stringify({ status: 'RS_OK', request_uuid, balance: 500_000 }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://${credentials}127.0.0.1:${server.address().port}/base/`;
  const result = await new Hub88Wallet(url, privateKey, timeoutMs).balance(ACCOUNT).catch(String);
  return { result, requests };
}

test("a password in the wallet's address is sent as basic authentication", async () => {
  const { result, requests } = await askBalance((response, ok) => response.end(ok), {
    credentials: 'us:p%40ss@',
  });
  expect(result).toBe(500);
  expect(requests[0].url).toBe('/base/supplier/generic/v2/user/balance');
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa('us:p@ss')}`);
});

test.each([
  ['HTTP 307', (response) => response.writeHead(307, { location: '/elsewhere' }).end()],
  ['HTTP 502', (response) => response.writeHead(502).end()],
  ['over 65536 bytes', (response, ok) => response.end(ok.padEnd(65_537))],
  ['socket hang up', (response) => response.destroy()],
])('a call is sent once, and fails with "%s"', async (cause, respond) => {
  const { result, requests } = await askBalance(respond);
  expect(result).toContain(cause);
  expect(requests).toHaveLength(1);
});

test('a call whose answer never ends is given up', async () => {
  const { result } = await askBalance((response) => response.write('{'), { timeoutMs: 200 });
  expect(result).toContain('timeout');
});
