import { bass, brushSweep, brushTap, electricPiano, vibraphone } from '../instruments.ts';
import type { Score } from '../score.ts';

/** After Hours: a slow swing in F major. */
export const LOUNGE: Score = {
  tempo: 88,
  beatsInBar: 4,
  swing: 0.65,
  room: 0.4,
  changes: `
    Fmaj9  | Am7 D7b9 | Gm9      | C13      |
    Am7    | D7b9     | Gm9      | Cm9 F13  |
    Bbmaj9 | Eb9      | Am7      | Abdim    |
    Gm9    | C13      | F69 D7b9 | Gm9 C7b9`,
  voicings: {
    Fmaj9: 'a3 c4 e4 g4',
    Am7: 'c4 e4 g4 a4',
    D7b9: 'c4 eb4 f#4 a4',
    Gm9: 'bb3 d4 f4 a4',
    C13: 'bb3 d4 e4 a4',
    Cm9: 'bb3 d4 eb4 g4',
    F13: 'a3 d4 eb4 g4',
    Bbmaj9: 'a3 c4 d4 f4',
    Eb9: 'bb3 db4 f4 g4',
    Abdim: 'b3 d4 f4 ab4',
    F69: 'a3 c4 d4 g4',
    C7b9: 'bb3 db4 e4 g4',
  },
  parts: [
    {
      instrument: vibraphone,
      gain: 0.6,
      pan: 0.25,
      line: `
        a4 - . c5 e5! - - d5  | e5 - c5 - . eb5 d5 c5  | d5 - - .            | . . . a4 bb4 d5 e5 g5! |
        - - - e5 c5 - d5 e5   | f#5 - eb5 - . c5 a4 c5 | bb4 - - d5 a5 - - - | g5 - - . . d5 eb5 g5   |
        a5! - - f5 d5 - - c5  | db5 f5 - .             | g5 - - e5 c5 - - a4 | b4 d5 - .              |
        f5 - - d5 bb4 - c5 d5 | e5 - a5! - - g5 e5 d5  | f5 - . .            | . . . . . db5 c5 bb4`,
    },
    {
      instrument: electricPiano,
      gain: 0.2,
      pan: -0.35,
      line: 'x - - x . . . . | x - - . x - - . | . x - - - . x . | x - - . x - - .',
    },
    {
      instrument: bass,
      gain: 0.45,
      pan: 0,
      line: `
        f2 a2 c3 bb2 | a2 e2 d2 f#2   | g2 a2 bb2 b2  | c3 g2 c3 bb2  |
        a2 c3 e3 eb3 | d3 c3 a2 f#2   | g2 bb2 d3 db3 | c3 g2 f2 a2   |
        bb2 d3 f3 d3 | eb3 db3 bb2 g2 | a2 c3 e3 a2   | ab2 b2 d3 ab2 |
        g2 a2 bb2 d3 | c3 bb2 g2 e2   | f2 a2 d3 f#2  | g2 bb2 c3 e2`,
    },
    { instrument: brushTap, gain: 0.6, pan: 0.4, line: 'c8 . d8! c8 c8 . d8! c8' },
    { instrument: brushSweep, gain: 0.26, pan: -0.15, line: 'e7 g7 e7 g7' },
  ],
};
