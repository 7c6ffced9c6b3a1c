import type { Instrument } from './instruments.ts';
import { pitch, readLine, words } from './notation.ts';

export interface Score {
  /** Beats a minute. */
  readonly tempo: number;
  readonly beatsInBar: number;
  /** Where in the beat the off-beat quaver falls: 0.5 is straight. */
  readonly swing: number;
  /** How much of the room is heard. */
  readonly room: number;
  /** A line of chord names, which also sets the length of the piece. */
  readonly changes: string;
  readonly voicings: Readonly<Record<string, string>>;
  readonly parts: readonly Part[];
}

export interface Part {
  readonly instrument: Instrument;
  readonly gain: number;
  /** From -1, left, to 1, right. */
  readonly pan: number;
  /** Notes, or `x` for the chord of the moment. A `!` after either is an accent. */
  readonly line: string;
}

/** Notes struck together, timed in seconds. */
export interface Stroke {
  readonly time: number;
  readonly seconds: number;
  readonly pitches: readonly number[];
  readonly accent: boolean;
}

export function duration(score: Score): number {
  return timeAt(score, barsIn(score));
}

export function strokes(score: Score, part: Part): Stroke[] {
  const changes = readLine(score.changes, barsIn(score));
  const voicingAt = (bar: number): string => {
    const chord = changes.findLast(({ start }) => start <= bar)?.sign ?? '';
    return score.voicings[chord] ?? chord;
  };
  return readLine(part.line, barsIn(score)).map(({ sign, start, length }) => {
    const note = sign.replace('!', '');
    const time = timeAt(score, start);
    return {
      time,
      seconds: timeAt(score, start + length) - time,
      pitches: words(note === 'x' ? voicingAt(start) : note).map(pitch),
      accent: note !== sign,
    };
  });
}

function barsIn(score: Score): number {
  return score.changes.split('|').length;
}

function timeAt({ tempo, beatsInBar, swing }: Score, bar: number): number {
  const beat = bar * beatsInBar;
  const offBeat = 1 - Math.abs(2 * (beat % 1) - 1);
  return ((beat + offBeat * (swing - 0.5)) * 60) / tempo;
}
