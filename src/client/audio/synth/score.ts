import type * as instruments from './instruments.ts';

export interface Score {
  /** Beats a minute. */
  readonly tempo: number;
  readonly beatsInBar: number;
  /** Where in the beat the off-beat quaver falls: 0.5 is straight. */
  readonly swing: number;
  /** The gain of the reverb. */
  readonly reverb: number;
  /** A line of chord names, which also sets the length of the piece. */
  readonly chords: string;
  readonly voicings: Readonly<Record<string, string>>;
  readonly parts: readonly Part[];
}

export interface Part {
  readonly instrument: keyof typeof instruments;
  readonly gain: number;
  /** From -1, left, to 1, right. */
  readonly pan: number;
  /** Notes, or `x` for the chord of the moment. A `!` after either is an accent. */
  readonly line: string;
}

/** Notes struck together, timed in seconds. */
interface NoteEvent {
  readonly time: number;
  readonly seconds: number;
  readonly frequencies: readonly number[];
  readonly accent: boolean;
}

export function duration(score: Score): number {
  return timeAt(score, barsIn(score));
}

export function noteEvents(score: Score, part: Part): NoteEvent[] {
  const chords = parseLine(score.chords, barsIn(score));
  const voicingAt = (bar: number): string => {
    const chord = chords.filter(({ start }) => start <= bar).at(-1)?.symbol ?? '';
    return score.voicings[chord] ?? chord;
  };
  return parseLine(part.line, barsIn(score)).map(({ symbol, start, length }) => {
    const note = symbol.replace('!', '');
    const time = timeAt(score, start);
    return {
      time,
      seconds: timeAt(score, start + length) - time,
      frequencies: splitWords(note === 'x' ? voicingAt(start) : note).map(frequencyOf),
      accent: note !== symbol,
    };
  });
}

function barsIn(score: Score): number {
  return score.chords.split('|').length;
}

function timeAt({ tempo, beatsInBar, swing }: Score, bar: number): number {
  const beat = bar * beatsInBar;
  const offBeat = 1 - Math.abs(2 * (beat % 1) - 1);
  return ((beat + offBeat * (swing - 0.5)) * 60) / tempo;
}

/** A symbol in a line of music, with its start and length in bars. */
interface Token {
  readonly symbol: string;
  readonly start: number;
  length: number;
}

/**
 * Reads bars parted by `|`, repeating them until there are `bars`. The symbols of a bar share it
 * equally: `.` is a rest and `-` holds the symbol before it, across a bar line too.
 */
export function parseLine(line: string, bars: number): Token[] {
  const written = line.split('|');
  const tokens: Token[] = [];
  for (let bar = 0; bar < bars; bar++) {
    const symbols = splitWords(written[bar % written.length] ?? '');
    symbols.forEach((symbol, index) => {
      const held = tokens.at(-1);
      if (symbol === '-' && held) held.length += 1 / symbols.length;
      else tokens.push({ symbol, start: bar + index / symbols.length, length: 1 / symbols.length });
    });
  }
  return tokens.filter(({ symbol }) => symbol !== '.');
}

export function splitWords(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** The frequency of a note such as `a4`, `bb3` or `f#5`. */
export function frequencyOf(note: string): number {
  const [, letter, accidental, octave] = /^([a-g])([b#]?)(\d)$/.exec(note) ?? [];
  if (!letter) throw new RangeError(`Not a note: ${note}`);
  const shift = accidental === '#' ? 1 : accidental === 'b' ? -1 : 0;
  const semitones = 'c d ef g a b'.indexOf(letter) + shift + 12 * Number(octave);
  return 440 * 2 ** ((semitones - 57) / 12);
}
