import type { Chance } from './chance.ts';
import type { Samples } from './clip.ts';
import { fade, silence } from './samples.ts';

export interface Rustle {
  readonly seconds: number;
  /** The middle of the band, and the factor by which it has moved at the end. */
  readonly hertz: number;
  readonly glide?: number;
  /** Seconds to full strength. */
  readonly rise: number;
  /** From 0, a smooth hiss, to 1, the catch and slip of fibres. */
  readonly grain?: number;
}

/** A swell of noise in a band about two octaves wide. */
export function rustle(shape: Rustle, rate: number, chance: Chance): Samples {
  const { seconds, hertz, glide = 1, rise, grain = 0 } = shape;
  const sound = silence(seconds, rate);
  let grip = 1;
  for (let i = 0; i < sound.length; i++) {
    if (i % 48 === 0) grip = 1 + grain * chance(-1, 1);
    sound[i] = chance(-grip, grip) * (1 - i / sound.length);
  }
  // Once leaves skirts wide enough to be heard as hiss.
  for (let pass = 0; pass < 2; pass++) bandPass(sound, hertz / rate, glide);
  return fade(sound, rise * rate, (seconds - rise) * rate);
}

/** A state-variable filter, since that form stays stable while its middle moves. */
function bandPass(sound: Samples, cyclesPerSample: number, glide: number): void {
  const step = glide ** (1 / sound.length);
  let tuning = Math.tan(Math.PI * cyclesPerSample);
  let band = 0;
  let low = 0;
  for (let i = 0; i < sound.length; i++, tuning *= step) {
    const out = (band + tuning * ((sound[i] ?? 0) - low)) / (1 + tuning * (tuning + 1.2));
    band = 2 * out - band;
    low += 2 * tuning * out;
    sound[i] = out;
  }
}
