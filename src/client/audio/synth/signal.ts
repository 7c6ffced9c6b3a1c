export type Samples = Float32Array<ArrayBuffer>;

export interface Clip {
  readonly sampleRate: number;
  readonly channels: readonly Samples[];
}

export function silence(seconds: number, rate: number): Samples {
  return new Float32Array(Math.round(seconds * rate));
}

/** What runs past the end of the track comes round to its start, so a loop keeps its tails. */
export function mix(track: Samples, sound: Samples, start: number, gain: number): void {
  let index = Math.round(start) % track.length;
  for (let i = 0; i < sound.length; i++) {
    track[index] = (track[index] ?? 0) + gain * (sound[i] ?? 0);
    if (++index === track.length) index = 0;
  }
}

/** Eases in over the first `rise` samples and out over the last `fall`, in place. */
export function fade(sound: Samples, rise: number, fall: number): Samples {
  const ease = (x: number): number => x * x * (3 - 2 * x);
  const last = sound.length - 1;
  for (let i = 0; i < rise; i++) sound[i] = (sound[i] ?? 0) * ease(i / rise);
  for (let i = 0; i < fall; i++) sound[last - i] = (sound[last - i] ?? 0) * ease(i / fall);
  return sound;
}

/** Scales the channels together, in place, so that their loudest window of samples has an RMS of `decibels`. */
export function setLevel(channels: readonly Samples[], windowSize: number, decibels: number): void {
  const energy = new Float64Array((channels[0]?.length ?? 0) + 1);
  let loudest = 0;
  for (let i = 1; i < energy.length; i++) {
    let sum = energy[i - 1] ?? 0;
    for (const channel of channels) sum += (channel[i - 1] ?? 0) ** 2;
    energy[i] = sum;
    loudest = Math.max(loudest, sum - (energy[Math.max(0, i - windowSize)] ?? 0));
  }
  const gain = 10 ** (decibels / 20) / Math.sqrt(loudest / windowSize / channels.length);
  for (const channel of channels) {
    for (let i = 0; i < channel.length; i++) channel[i] = (channel[i] ?? 0) * gain;
  }
}

/** Gives numbers spread evenly between two bounds. */
export type Random = (low: number, high: number) => number;

export function seededRandom(seed: number): Random {
  // Xorshift starts alike from seeds that are alike, and never leaves zero.
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + (high - low) * (state / 2 ** 32 + 0.5);
  };
}

/** One way in which a struck or plucked thing vibrates. It falls by 60 dB in `decaySeconds` seconds. */
export type Resonance = readonly [hertz: number, gain: number, decaySeconds: number];

export function dampedSines(resonances: readonly Resonance[], seconds: number, rate: number): Samples {
  const sound = silence(seconds, rate);
  for (const [hertz, gain, decaySeconds] of resonances) {
    // Above half the sample rate, a mode would fold back as a false pitch.
    if (hertz > 0.45 * rate) continue;
    const turn = (2 * Math.PI * hertz) / rate;
    const decay = 0.001 ** (1 / (decaySeconds * rate));
    const pull = 2 * decay * Math.cos(turn);
    const drag = decay * decay;
    const end = Math.min(sound.length, 1.3 * decaySeconds * rate);
    // A dying sine obeys this recurrence, which costs far less than a Math.sin a sample.
    let before = 0;
    let now = gain * Math.sin(turn);
    for (let i = 1; i < end; i++) {
      sound[i] = (sound[i] ?? 0) + now;
      const next = pull * now - drag * before;
      before = now;
      now = next;
    }
  }
  return sound;
}

interface NoiseShape {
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
export function noiseBurst(shape: NoiseShape, rate: number, random: Random): Samples {
  const { seconds, hertz, glide = 1, rise, grain = 0 } = shape;
  const sound = silence(seconds, rate);
  let grip = 1;
  for (let i = 0; i < sound.length; i++) {
    if (i % 48 === 0) grip = 1 + grain * random(-1, 1);
    sound[i] = random(-grip, grip) * (1 - i / sound.length);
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
