import type { MusicTrack } from '../sounds.ts';
import * as instruments from './instruments.ts';
import { duration, noteEvents, type Part, type Score } from './score.ts';
import { mix, seededRandom, setLevel, silence, type Clip, type Random, type Samples } from './signal.ts';
import { SCORES } from './music-tracks.ts';

const RATE = 32_000;
/** The RMS of a whole track, in decibels of full scale. */
const LEVEL = -33;
/** Seconds before the first beat, so that the seam does not cut through its attack. */
const LEAD_IN = 0.03;
/** Seconds between the notes of a chord, as fingers never land together. */
const CHORD_SPREAD = 0.006;

export function renderMusic(track: MusicTrack): Clip {
  const score = SCORES[track];
  const random = seededRandom(0);
  const left = silence(duration(score), RATE);
  const right = silence(duration(score), RATE);
  for (const part of score.parts) renderPart(score, part, left, right, random);
  mix(left, reverberate(left, RATE, 1), 0, score.reverb);
  mix(right, reverberate(right, RATE, 1.07), 0, score.reverb);
  setLevel([left, right], left.length, LEVEL);
  return { sampleRate: RATE, channels: [left, right] };
}

function renderPart(score: Score, part: Part, left: Samples, right: Samples, random: Random): void {
  const angle = ((part.pan + 1) * Math.PI) / 4;
  for (const { time, seconds, frequencies, accent } of noteEvents(score, part)) {
    const onset = LEAD_IN + time + random(-0.006, 0.006);
    frequencies.forEach((hertz, finger) => {
      const velocity = random(0.85, 1) * (accent ? 1.3 : 1);
      const sound = instruments[part.instrument]({ hertz, seconds, velocity }, RATE, random);
      const start = (onset + finger * CHORD_SPREAD) * RATE;
      mix(left, sound, start, part.gain * velocity * Math.cos(angle));
      mix(right, sound, start, part.gain * velocity * Math.sin(angle));
    });
  }
}

/** Seconds in which the reverb falls by 60 dB. */
const REVERB_SECONDS = 1.4;
const COMB_DELAYS = [0.0297, 0.0331, 0.0371, 0.0411, 0.0437, 0.0479];
const ALL_PASS_DELAYS = [0.0113, 0.0051, 0.0017];

/**
 * The reverb of a loop that has always been playing, after Schroeder: damped comb filters side by
 * side, then all-pass stages. A different `size` for each ear gives it width.
 */
export function reverberate(loop: Samples, rate: number, size: number): Samples {
  // The end of the loop goes in first, so that its tail is there at the start.
  const leadIn = Math.round(1.5 * REVERB_SECONDS * rate);
  const dry = new Float32Array(leadIn + loop.length);
  dry.set(loop.subarray(-leadIn));
  dry.set(loop, leadIn);
  const wet = new Float32Array(dry.length);
  highPass(dry, 1500 / rate);
  for (const delay of COMB_DELAYS) {
    comb(dry, wet, Math.round(delay * size * rate), 0.001 ** ((delay * size) / REVERB_SECONDS));
  }
  for (const delay of ALL_PASS_DELAYS) allPass(wet, Math.round(delay * size * rate));
  return wet.subarray(leadIn);
}

/** Takes out the bass, which reverb would turn to mud. */
function highPass(sound: Samples, radiansPerSample: number): void {
  let low = 0;
  for (let i = 0; i < sound.length; i++) {
    low += radiansPerSample * ((sound[i] ?? 0) - low);
    sound[i] = (sound[i] ?? 0) - low;
  }
}

function comb(dry: Samples, wet: Samples, delay: number, feedback: number): void {
  const buffer = new Float32Array(delay);
  let damped = 0;
  for (let i = 0, index = 0; i < dry.length; i++) {
    damped += 0.7 * ((buffer[index] ?? 0) - damped);
    buffer[index] = (dry[i] ?? 0) + feedback * damped;
    wet[i] = (wet[i] ?? 0) + damped / COMB_DELAYS.length;
    if (++index === delay) index = 0;
  }
}

function allPass(sound: Samples, delay: number): void {
  const buffer = new Float32Array(delay);
  for (let i = 0, index = 0; i < sound.length; i++) {
    const delayed = buffer[index] ?? 0;
    const fed = (sound[i] ?? 0) + 0.6 * delayed;
    buffer[index] = fed;
    sound[i] = delayed - 0.6 * fed;
    if (++index === delay) index = 0;
  }
}
