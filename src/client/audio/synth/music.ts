import type { Piece } from '../sounds.ts';
import { seededChance, type Chance } from './chance.ts';
import type { Clip, Samples } from './clip.ts';
import { BOSSA } from './pieces/bossa.ts';
import { LOUNGE } from './pieces/lounge.ts';
import { WALTZ } from './pieces/waltz.ts';
import { reverberate } from './room.ts';
import { mix, setLevel, silence } from './samples.ts';
import { duration, strokes, type Part, type Score } from './score.ts';

export const SCORES: Readonly<Record<Piece, Score>> = { lounge: LOUNGE, bossa: BOSSA, waltz: WALTZ };

const RATE = 32_000;
/** The RMS of a whole piece, in decibels of full scale. */
const LEVEL = -33;
/** Seconds before the first beat, so that the seam does not cut through its attack. */
const BREATH = 0.03;
/** Seconds between the notes of a chord, as fingers never land together. */
const SPREAD = 0.006;

export function renderPiece(piece: Piece): Clip {
  const score = SCORES[piece];
  const chance = seededChance(0);
  const left = silence(duration(score), RATE);
  const right = silence(duration(score), RATE);
  for (const part of score.parts) perform(score, part, left, right, chance);
  mix(left, reverberate(left, RATE, 1), 0, score.room);
  mix(right, reverberate(right, RATE, 1.07), 0, score.room);
  setLevel([left, right], left.length, LEVEL);
  return { sampleRate: RATE, channels: [left, right] };
}

function perform(score: Score, part: Part, left: Samples, right: Samples, chance: Chance): void {
  const angle = ((part.pan + 1) * Math.PI) / 4;
  for (const { time, seconds, pitches, accent } of strokes(score, part)) {
    const onset = BREATH + time + chance(-0.006, 0.006);
    pitches.forEach((hertz, finger) => {
      const force = chance(0.85, 1) * (accent ? 1.3 : 1);
      const sound = part.instrument({ hertz, seconds, force }, RATE, chance);
      const start = (onset + finger * SPREAD) * RATE;
      mix(left, sound, start, part.gain * force * Math.cos(angle));
      mix(right, sound, start, part.gain * force * Math.sin(angle));
    });
  }
}
