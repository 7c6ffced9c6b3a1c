import type { Samples } from './clip.ts';

export function silence(seconds: number, rate: number): Samples {
  return new Float32Array(Math.round(seconds * rate));
}

/** What runs past the end of the track comes round to its start, so a loop keeps its tails. */
export function mix(track: Samples, sound: Samples, start: number, gain: number): void {
  let place = Math.round(start) % track.length;
  for (let i = 0; i < sound.length; i++) {
    track[place] = (track[place] ?? 0) + gain * (sound[i] ?? 0);
    if (++place === track.length) place = 0;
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

/** Scales the channels together, in place, so that their loudest stretch has an RMS of `decibels`. */
export function setLevel(channels: readonly Samples[], stretch: number, decibels: number): void {
  const energy = new Float64Array((channels[0]?.length ?? 0) + 1);
  let loudest = 0;
  for (let i = 1; i < energy.length; i++) {
    let sum = energy[i - 1] ?? 0;
    for (const channel of channels) sum += (channel[i - 1] ?? 0) ** 2;
    energy[i] = sum;
    loudest = Math.max(loudest, sum - (energy[Math.max(0, i - stretch)] ?? 0));
  }
  const gain = 10 ** (decibels / 20) / Math.sqrt(loudest / stretch / channels.length);
  for (const channel of channels) {
    for (let i = 0; i < channel.length; i++) channel[i] = (channel[i] ?? 0) * gain;
  }
}
