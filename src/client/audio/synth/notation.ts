/** A sign in a line of music, with its start and length in bars. */
export interface Mark {
  readonly sign: string;
  readonly start: number;
  length: number;
}

/**
 * Reads bars parted by `|`, repeating them until there are `bars`. The signs of a bar share it
 * equally: `.` is a rest and `-` holds the sign before it, across a bar line too.
 */
export function readLine(line: string, bars: number): Mark[] {
  const written = line.split('|');
  const marks: Mark[] = [];
  for (let bar = 0; bar < bars; bar++) {
    const signs = words(written[bar % written.length] ?? '');
    signs.forEach((sign, place) => {
      const held = marks.at(-1);
      if (sign === '-' && held) held.length += 1 / signs.length;
      else marks.push({ sign, start: bar + place / signs.length, length: 1 / signs.length });
    });
  }
  return marks.filter(({ sign }) => sign !== '.');
}

export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** The frequency of a note such as `a4`, `bb3` or `f#5`. */
export function pitch(note: string): number {
  const [, letter, accidental, octave] = /^([a-g])([b#]?)(\d)$/.exec(note) ?? [];
  if (!letter) throw new RangeError(`Not a note: ${note}`);
  const shift = accidental === '#' ? 1 : accidental === 'b' ? -1 : 0;
  const semitones = 'c d ef g a b'.indexOf(letter) + shift + 12 * Number(octave);
  return 440 * 2 ** ((semitones - 57) / 12);
}
