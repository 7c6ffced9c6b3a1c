const LONGEST_SEED = 128;

/** 128 fresh random bits, and then the player's own words. */
export function newSeed(words: string): string {
  const random = hex(crypto.getRandomValues(new Uint8Array(16)), '');
  return `${random} ${printable(words)}`.slice(0, LONGEST_SEED).trim();
}

/** A seed is ASCII: accents are dropped, and other letters become their percent codes, so that they still count. */
function printable(words: string): string {
  return words
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]+/g, (others) => hex(new TextEncoder().encode(others), '%'));
}

function hex(bytes: Uint8Array, prefix: string): string {
  return Array.from(bytes, (byte) => prefix + byte.toString(16).padStart(2, '0')).join('');
}
