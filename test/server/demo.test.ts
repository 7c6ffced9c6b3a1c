import { expect, test } from 'vitest';
import { serversOnAnyDatabase } from './support/databases.ts';
import { request } from './support/player.ts';

const start = serversOnAnyDatabase();

test('a deposit is made once for its id, which is its own account’s alone', async () => {
  const server = await start();
  const post = async (path, body) => (await request(`${server.url}/demo/${path}`, null, body)).body;
  const deposit = (player, amount) => post('deposits', { player, currency: 'EUR', amount, id: 'first' });
  for (const player of ['ana', 'bo'])
    expect(await post('balance', { player, balance: 500 })).toEqual({ player, balance: 500 });

  const repeats = await Promise.all([1, 2, 3, 4].map(() => deposit('ana', 250)));
  expect(repeats).toEqual(Array(4).fill({ balance: 750 }));
  expect((await deposit('ana', 100)).error.message).toContain('another amount');
  expect(await deposit('bo', 100)).toEqual({ balance: 600 });
  expect(await post('balance', { player: 'ana', balance: 1 })).toEqual({ player: 'ana', balance: 750 });
});
