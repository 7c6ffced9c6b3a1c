import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { layOut, shuffledShoe, type Random, type Shoe } from '../engine/shoe.ts';
import type { Proof } from '../protocol/record.ts';

type Seeds = Pick<Proof, 'serverSeed' | 'clientSeed'>;

/** What the house publishes before a bet: the SHA-256 of the secret's bytes, not of its hex. */
export function commitmentTo(secretHex: string): string {
  return bytesToHex(sha256(hexToBytes(secretHex)));
}

/** The shoe that the two seeds decide, which neither side could choose alone. */
export function provenShoe(decks: number, seeds: Seeds): Shoe {
  return shuffledShoe(layOut(decks), numbersFrom(seeds));
}

/** The raw stream under that shoe. */
export function numbersFrom({ serverSeed, clientSeed }: Seeds): Random {
  // Each block starts from a copy of the keyed state, since keying costs more than the block itself.
  const keyed = hmac.create(sha256, hexToBytes(serverSeed));
  const bytes = new Uint8Array(keyed.outputLen);
  const block = new DataView(bytes.buffer);
  let blocks = 0;
  let read = bytes.length;
  return () => {
    if (read === bytes.length) {
      keyed
        .clone()
        .update(utf8ToBytes(`${clientSeed}:${blocks++}`))
        .digestInto(bytes);
      read = 0;
    }
    read += 4;
    return block.getUint32(read - 4);
  };
}
