import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cryptoRandom, freshShoes } from '../../../src/client/adapters/shoes.ts';
import { LocalAdapter } from '../../../src/client/adapters/local.ts';
import { readLaunch } from '../../../src/client/boot/launch.ts';
import { resolveTable, TableConfigSchema } from '../../../src/config/table.ts';
import { layOut } from '../../../src/engine/shoe.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { adapterContract } from './contract.ts';

function localAdapter({ cards, balance = 10000, table }) {
  const resolved = resolveTable(v.parse(TableConfigSchema, table), 'fun').table;
  return new LocalAdapter(resolved, balance, freshShoes(6, cryptoRandom(), cards));
}

adapterContract('the local adapter', localAdapter);

test('session limits outlast a reload and a refill, count a round that was left as lost, and lapse after the break', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let saved;
  function reload() {
    const adapter = localAdapter({ cards: ['TS', '9H', '8D', 'QC'], table: { jurisdiction: 'ES' } });
    adapter.keepLimits(saved, (limits) => (saved = limits));
    return adapter;
  }
  const deal = (adapter) => adapter.send({ id: randomUUID(), revision: 0, type: 'deal', bets: [1000, 0, 0] });
  const first = reload();
  await first.open({ sessionLimits: { minutes: 10, loss: 5000 } });
  vi.advanceTimersByTime(5 * 60_000);
  await deal(first);
  await first.open({ sessionLimits: { minutes: 10, loss: 4000 } });

  vi.advanceTimersByTime(5 * 60_000);
  const second = reload();
  expect((await second.refill()).sessionLimits).toEqual({
    minutes: 10,
    loss: 4000,
    lost: 1000,
    playedMs: 600_000,
    lapsesInMs: 55 * 60_000,
  });
  expect((await deal(second)).error.sessionLimit).toBe('time');
  vi.advanceTimersByTime(55 * 60_000);
  expect((await deal(second)).error.sessionLimit).toBe('unset');
  const renewed = await second.open({ sessionLimits: { minutes: 90, loss: 9000 } });
  expect(renewed.sessionLimits).toMatchObject({ minutes: 90, loss: 9000, lost: 0, playedMs: 0 });
});

const cardsOf = (shoe, count) => Array.from({ length: count }, (_, place) => shoe(place));

test('arranged cards come first, out of the shoe, and in the first round alone', () => {
  const arranged = ['AS', 'AS', 'KD', '7H'];
  const nextShoe = freshShoes(2, seededRandom(1), arranged);
  const first = cardsOf(nextShoe(), 104);
  expect(first.slice(0, 4)).toEqual(arranged);
  expect(first.toSorted()).toEqual(layOut(2).sort());
  expect(cardsOf(nextShoe(), 4)).not.toEqual(arranged);
});

test('fun mode never takes arranged cards', () => {
  expect(readLaunch('?cards=AS,KD').cards).toEqual([]);
  expect(readLaunch('?mode=fun&cards=AS,KD').cards).toEqual([]);
  expect(readLaunch('?mode=preview&cards=as, KD').cards).toEqual(['AS', 'KD']);
});
