import type { MusicTrack } from '../sounds.ts';
import type { Score } from './score.ts';

/** After Hours: a slow swing in F major. */
const LOUNGE: Score = {
  tempo: 88,
  beatsInBar: 4,
  swing: 0.65,
  reverb: 0.4,
  chords: `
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
      instrument: 'vibraphone',
      gain: 0.6,
      pan: 0.25,
      line: `
        a4 - . c5 e5! - - d5  | e5 - c5 - . eb5 d5 c5  | d5 - - .            | . . . a4 bb4 d5 e5 g5! |
        - - - e5 c5 - d5 e5   | f#5 - eb5 - . c5 a4 c5 | bb4 - - d5 a5 - - - | g5 - - . . d5 eb5 g5   |
        a5! - - f5 d5 - - c5  | db5 f5 - .             | g5 - - e5 c5 - - a4 | b4 d5 - .              |
        f5 - - d5 bb4 - c5 d5 | e5 - a5! - - g5 e5 d5  | f5 - . .            | . . . . . db5 c5 bb4`,
    },
    {
      instrument: 'electricPiano',
      gain: 0.2,
      pan: -0.35,
      line: 'x - - x . . . . | x - - . x - - . | . x - - - . x . | x - - . x - - .',
    },
    {
      instrument: 'bass',
      gain: 0.45,
      pan: 0,
      line: `
        f2 a2 c3 bb2 | a2 e2 d2 f#2   | g2 a2 bb2 b2  | c3 g2 c3 bb2  |
        a2 c3 e3 eb3 | d3 c3 a2 f#2   | g2 bb2 d3 db3 | c3 g2 f2 a2   |
        bb2 d3 f3 d3 | eb3 db3 bb2 g2 | a2 c3 e3 a2   | ab2 b2 d3 ab2 |
        g2 a2 bb2 d3 | c3 bb2 g2 e2   | f2 a2 d3 f#2  | g2 bb2 c3 e2`,
    },
    { instrument: 'brushTap', gain: 0.6, pan: 0.4, line: 'c8 . d8! c8 c8 . d8! c8' },
    { instrument: 'brushSweep', gain: 0.26, pan: -0.15, line: 'e7 g7 e7 g7' },
  ],
};

/** Sea Terrace: a bossa nova in A minor. */
const BOSSA: Score = {
  tempo: 124,
  beatsInBar: 4,
  swing: 0.5,
  reverb: 0.35,
  chords: `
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
      instrument: 'guitar',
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
    { instrument: 'guitar', gain: 0.38, pan: -0.35, line: 'x - x! - . x - . | . x - x! - . x -' },
    {
      instrument: 'bass',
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
    { instrument: 'shaker', gain: 0.36, pan: 0.5, line: 'e8! d8 e8 d8! e8! d8 e8 d8' },
    { instrument: 'rim', gain: 0.28, pan: -0.15, line: 'd5 . . d5 . . d5 . | . . d5 . . d5 . .' },
  ],
};

/** Lamplight: solo piano in E flat major. */
const WALTZ: Score = {
  tempo: 84,
  beatsInBar: 3,
  swing: 0.52,
  reverb: 0.6,
  chords: `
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
      instrument: 'piano',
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
    { instrument: 'piano', gain: 0.3, pan: -0.15, line: '. x x | . x x | . x x | . x -' },
    {
      instrument: 'piano',
      gain: 0.55,
      pan: -0.3,
      line: `
        eb3 | d3 | c3 | bb2 | ab2 | g2  | f2  | bb2 |
        eb3 | d3 | c3 | bb2 | ab2 | ab2 | g2  | c3  |
        f2  | g2 | c3 | a2  | bb2 | bb2 | eb3 | bb2`,
    },
  ],
};

export const SCORES: Readonly<Record<MusicTrack, Score>> = { lounge: LOUNGE, bossa: BOSSA, waltz: WALTZ };
