import type { Samples } from './clip.ts';

/** Seconds in which the room falls by 60 dB. */
const LIFE = 1.4;
const ECHOES = [0.0297, 0.0331, 0.0371, 0.0411, 0.0437, 0.0479];
const SCATTERS = [0.0113, 0.0051, 0.0017];

/**
 * What a room gives back of a loop that has always been playing: Schroeder's damped echoes side by
 * side, then all-pass stages that scatter them. A different `size` for each ear gives it width.
 */
export function reverberate(loop: Samples, rate: number, size: number): Samples {
  // The room hears the end of the loop first, so that its tail is there at the start.
  const leadIn = Math.round(1.5 * LIFE * rate);
  const dry = new Float32Array(leadIn + loop.length);
  dry.set(loop.subarray(-leadIn));
  dry.set(loop, leadIn);
  const wet = new Float32Array(dry.length);
  thin(dry, 1500 / rate);
  for (const delay of ECHOES) {
    echo(dry, wet, Math.round(delay * size * rate), 0.001 ** ((delay * size) / LIFE));
  }
  for (const delay of SCATTERS) scatter(wet, Math.round(delay * size * rate));
  return wet.subarray(leadIn);
}

/** Takes out the bass, which a room would turn to mud. */
function thin(sound: Samples, radiansPerSample: number): void {
  let low = 0;
  for (let i = 0; i < sound.length; i++) {
    low += radiansPerSample * ((sound[i] ?? 0) - low);
    sound[i] = (sound[i] ?? 0) - low;
  }
}

function echo(dry: Samples, wet: Samples, delay: number, feedback: number): void {
  const line = new Float32Array(delay);
  let dulled = 0;
  for (let i = 0, place = 0; i < dry.length; i++) {
    dulled += 0.7 * ((line[place] ?? 0) - dulled);
    line[place] = (dry[i] ?? 0) + feedback * dulled;
    wet[i] = (wet[i] ?? 0) + dulled / ECHOES.length;
    if (++place === delay) place = 0;
  }
}

function scatter(sound: Samples, delay: number): void {
  const line = new Float32Array(delay);
  for (let i = 0, place = 0; i < sound.length; i++) {
    const delayed = line[place] ?? 0;
    const fed = (sound[i] ?? 0) + 0.6 * delayed;
    line[place] = fed;
    sound[i] = delayed - 0.6 * fed;
    if (++place === delay) place = 0;
  }
}
