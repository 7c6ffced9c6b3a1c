import { createHash, createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { commitmentTo, provenShoe } from '../../src/fairness/shuffle.ts';

/** The published steps, word for word, sharing no code with the game. */
function publishedShuffle(decks, secret, clientSeed) {
  const deck = [...'SHDC'].flatMap((suit) => [...'A23456789TJQK'].map((rank) => rank + suit));
  const shoe = Array(decks).fill(deck).flat();
  const blocks = Array.from({ length: 64 }, (_, i) =>
    createHmac('sha256', secret).update(`${clientSeed}:${i}`).digest(),
  );
  const bytes = Buffer.concat(blocks);
  for (let k = 0, offset = 0; k < shoe.length; offset += 4) {
    const n = shoe.length - k;
    const v = bytes.readUInt32BE(offset);
    if (v >= Math.floor(2 ** 32 / n) * n) continue;
    [shoe[k], shoe[k + (v % n)]] = [shoe[k + (v % n)], shoe[k]];
    k++;
  }
  return shoe;
}

test.each([
  [2, 'a'],
  [6, 'lucky: 7 ~ "words"'],
  [8, 'x'.repeat(128)],
])('%i decks under the seed %j lie as the published steps say', (decks, clientSeed) => {
  for (let index = 0; index < 20; index++) {
    const secret = createHash('sha256').update(`secret ${index}`).digest();
    const shoe = provenShoe(decks, { serverSeed: secret.toString('hex'), clientSeed });
    const cards = Array.from({ length: 52 * decks }, (_, place) => shoe(place));
    expect(cards).toEqual(publishedShuffle(decks, secret, clientSeed));
  }
});

test('the commitment is the hash of the bytes, not of their hex', () => {
  const secret = Buffer.alloc(32, 0xab);
  expect(commitmentTo(secret.toString('hex'))).toBe(createHash('sha256').update(secret).digest('hex'));
});
