import { expect, test } from 'vitest';
import { cryptoRandom, freshShoes } from '../../../src/client/adapters/shoes.ts';
import { LocalAdapter } from '../../../src/client/adapters/local.ts';
import { readLaunch } from '../../../src/client/boot/launch.ts';
import { layOut } from '../../../src/engine/shoe.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { TABLE } from '../setting.ts';
import { adapterContract } from './contract.ts';

adapterContract(
  'the local adapter',
  ({ cards, balance }) => new LocalAdapter(TABLE, balance, freshShoes(6, cryptoRandom(), cards)),
);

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
