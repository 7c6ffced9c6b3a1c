/** A supply of numbers spread evenly between two bounds. */
export type Chance = (low: number, high: number) => number;

export function seededChance(seed: number): Chance {
  // Xorshift starts alike from seeds that are alike, and never leaves zero.
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + (high - low) * (state / 2 ** 32 + 0.5);
  };
}
