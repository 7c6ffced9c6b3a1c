import { bass, guitar, rim, shaker } from '../instruments.ts';
import type { Score } from '../score.ts';

/** Sea Terrace: a bossa nova in A minor. */
export const BOSSA: Score = {
  tempo: 124,
  beatsInBar: 4,
  swing: 0.5,
  room: 0.35,
  changes: `
    Am7    | Am7   | D9    | D9    |
    Dm9    | G13   | Cmaj9 | C69   |
    F#m7b5 | Fm6   | Em7   | A7b13 |
    Dm9    | Fmaj7 | Bm7b5 | E7b9  |
    Fmaj7  | Fm6   | Em7   | A7b13 |
    Dm9    | Bm7b5 | E7sus | E7b9`,
  voicings: {
    Am7: 'g3 c4 e4',
    D9: 'f#3 c4 e4',
    Dm9: 'f3 c4 e4',
    G13: 'f3 b3 e4',
    Cmaj9: 'g3 b3 d4',
    C69: 'a3 d4 e4',
    'F#m7b5': 'a3 c4 e4',
    Fm6: 'ab3 c4 d4',
    Em7: 'g3 b3 d4',
    A7b13: 'g3 c#4 f4',
    Fmaj7: 'a3 c4 e4',
    Bm7b5: 'a3 d4 f4',
    E7b9: 'g#3 d4 f4',
    E7sus: 'a3 d4 e4',
  },
  parts: [
    {
      instrument: guitar,
      gain: 1.2,
      pan: 0.25,
      line: `
        b4 - - c5 - - e5! -  | - - - d5 - c5 b4 a4 | b4 - - a4 - - e5 -  | - .                  |
        e5 - - f5 - - a5! -  | - - - g5 - f5 e5 d5 | e5 - - d5 - - g4 -  | - - - - . a4 c5 d5   |
        e5! - - e5 - d5 - c5 | d5 - - - - c5 - ab4 | d5 - - d5 - b4 - g4 | c#5 - - - - e5 - g5  |
        f5 - - e5 - - a4 -   | - - - c5 - e5 - g5  | f5 - - e5 - - d5 -  | b4 - - - . g#4 b4 e5 |
        a5! - - g5 - - e5 -  | g5 - - f5 - - d5 -  | g5! - - e5 - - b4 - | f5 - - e5 - - c#5 -  |
        e5 - - d5 - a4 - c5  | d5 - - - - f5 - e5  | - - - .             | . . . f5 - e5 - d5`,
    },
    { instrument: guitar, gain: 0.38, pan: -0.35, line: 'x - x! - . x - . | . x - x! - . x -' },
    {
      instrument: bass,
      gain: 0.28,
      pan: 0,
      line: `
        a2 e2  | a2 - - a2 e2 - - e2 | d3 a2 | d3 - - d3 a2 - - a2  |
        d3 a2  | g2 - - g2 d3 - - g2 | c3 g2 | c3 - - c3 g2 - - g2  |
        f#2 c3 | f2 - - f2 c3 - - f2 | e2 b2 | a2 - - a2 e2 - - a2  |
        d3 a2  | f2 - - f2 c3 - - c3 | b2 f2 | e2 - - e2 b2 - - e2  |
        f2 c3  | f2 - - f2 c3 - - f2 | e2 b2 | a2 - - a2 e2 - - a2  |
        d3 a2  | b2 - - b2 f2 - - f2 | e2 b2 | e2 - - e2 b2 - - g#2`,
    },
    { instrument: shaker, gain: 0.36, pan: 0.5, line: 'e8! d8 e8 d8! e8! d8 e8 d8' },
    { instrument: rim, gain: 0.28, pan: -0.15, line: 'd5 . . d5 . . d5 . | . . d5 . . d5 . .' },
  ],
};
