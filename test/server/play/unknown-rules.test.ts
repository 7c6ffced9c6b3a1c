import { describe, expect, test } from 'vitest';
import { exportedRounds } from '../../../src/server/backoffice/export.ts';
import { voidByStaff } from '../../../src/server/backoffice/void.ts';
import { STAFF } from '../backoffice/actor.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { newPlayer } from '../support/player.ts';

const start = serversOnAnyDatabase();
const cards = 'TS 9H TD 9C';
const DAY = 86_400_000;
const UNAVAILABLE = { error: { code: 'unavailable', message: expect.stringContaining('does not know') } };

/** Rewrites a stored round, and gives a function that puts it back. */
async function rewrite({ database }, id, change) {
  const { record } = await database
    .selectFrom('rounds')
    .select('record')
    .where('id', '=', id)
    .executeTakeFirst();
  const store = (value) =>
    database
      .updateTable('rounds')
      .set({ record: JSON.stringify(value) })
      .where('id', '=', id)
      .execute();
  await store(change(record));
  return () => store(record);
}

const withRules = (rules) => (record) => ({ ...record, rules: { ...record.rules, ...rules } });

describe.each([
  ['a new rule', withRules({ futureRule: true })],
  ["a rule's new value", withRules({ decks: 12 })],
  ["a rule's new word", withRules({ doubleOn: '8-11' })],
  ['rules that may not be joined today', withRules({ surrender: true, holeCard: false })],
  ['a new paytable', withRules({ sideBets: { sevens: { one: 3 } } })],
  ["a paytable's new line", withRules({ sideBets: { pairs: { suited: 25, coloured: 12, any: 5 } } })],
  ['a new side bet', (record) => ({ ...record, sideBets: { sevens: [100, 0, 0] } })],
  ['a new action', (record) => ({ ...record, actions: ['switch'] })],
  ['a new kind of stake', (record) => ({ ...record, futureBets: [100, 0, 0] })],
])('a stored round with %s', (_name, change) => {
  test('is never voided or played out while it is open, and waits for a server that knows it', async () => {
    const server = await start();
    const [player, other] = [await newPlayer(server, { cards }), await newPlayer(server, { cards })];
    const { id } = (await player.deal()).round;
    await other.deal();
    const undo = await rewrite(server, id, change);
    expect([await player.open(), await player.act('stand'), await player.deal()]).toEqual(
      Array(3).fill(UNAVAILABLE),
    );
    await expect(
      voidByStaff(server.database, undefined, id, { reason: 'A complaint' }, STAFF),
    ).rejects.toThrow('does not know');
    await server.advance(2 * DAY);
    expect([await player.money(), await other.money()]).toEqual([9000, 11000]);
    await undo();
    await server.advance(0);
    expect(await player.money()).toBe(11000);
  });

  test('is not listed under other rules once it is settled, and does not stop play', async () => {
    const server = await start();
    const player = await newPlayer(server, { cards });
    await player.deal();
    const { id } = (await player.act('stand')).round;
    await rewrite(server, id, change);
    expect(await player.history()).toEqual(UNAVAILABLE);
    await expect(exportedRounds(server.database, {}).next()).rejects.toThrow(`Round ${id} has a rule`);
    expect((await player.deal()).round.staked).toBe(1000);
  });
});
