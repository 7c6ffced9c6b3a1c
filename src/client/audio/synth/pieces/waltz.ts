import { piano } from '../instruments.ts';
import type { Score } from '../score.ts';

/** Lamplight: solo piano in E flat major. */
export const WALTZ: Score = {
  tempo: 84,
  beatsInBar: 3,
  swing: 0.52,
  room: 0.6,
  changes: `
    Eb  | Gm   | Cm  | Eb7    |
    Ab  | Eb   | Fm7 | Bb7    |
    Eb  | G7   | Cm  | Eb7    |
    Ab  | Abm6 | Eb  | C7     |
    Fm7 | G7   | Cm  | F7     |
    Eb  | Bb7  | Eb  | Bb7sus`,
  voicings: {
    Eb: 'g3 bb3 eb4',
    Gm: 'g3 bb3 d4',
    Cm: 'g3 c4 eb4',
    Eb7: 'g3 db4 eb4',
    Ab: 'ab3 c4 eb4',
    Fm7: 'ab3 c4 eb4',
    Bb7: 'ab3 d4 f4',
    G7: 'g3 b3 f4',
    Abm6: 'ab3 cb4 f4',
    C7: 'g3 bb3 e4',
    F7: 'a3 c4 eb4',
    Bb7sus: 'ab3 c4 eb4',
  },
  parts: [
    {
      instrument: piano,
      gain: 1,
      pan: 0.2,
      line: `
        bb4 - g5! - - f5    | f5 d5 bb4        | c5 - eb5 - - d5    | db5 - bb4 |
        c5 - ab5! - - g5    | g5 eb5 bb4       | ab4 - c5 eb5 g5 f5 | d5 - -    |
        bb4 - g5! - - f5    | f5 d5 b4         | c5 - g5 - - ab5    | bb5! - g5 |
        c6! - - bb5 ab5 eb5 | f5 - ab5         | g5 - - f5 eb5 bb4  | e5 - g5   |
        ab5! - - g5 f5 c5   | d5 - f5          | eb5 - - d5 c5 eb5  | g5 - f5   |
        bb4 eb5 g5          | f5 - - ab4 c5 d5 | eb5 - -            | - f4 ab4`,
    },
    { instrument: piano, gain: 0.3, pan: -0.15, line: '. x x | . x x | . x x | . x -' },
    {
      instrument: piano,
      gain: 0.55,
      pan: -0.3,
      line: `
        eb3 | d3 | c3 | bb2 | ab2 | g2  | f2  | bb2 |
        eb3 | d3 | c3 | bb2 | ab2 | ab2 | g2  | c3  |
        f2  | g2 | c3 | a2  | bb2 | bb2 | eb3 | bb2`,
    },
  ],
};
