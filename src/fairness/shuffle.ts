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
  const key = hexToBytes(serverSeed);
  let blocks = 0;
  let block: DataView = new DataView(new ArrayBuffer(0));
  let read = 0;
  return () => {
    if (read === block.byteLength) {
      const bytes = hmac(sha256, key, utf8ToBytes(`${clientSeed}:${blocks++}`));
      block = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      read = 0;
    }
    read += 4;
    return block.getUint32(read - 4);
  };
}
