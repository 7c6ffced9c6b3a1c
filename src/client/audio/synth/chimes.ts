import { electricPiano, vibraphone } from './instruments.ts';
import { pitch, words } from './notation.ts';
import { fade } from './samples.ts';
import type { Take } from './take.ts';

export function offer(take: Take): void {
  chime(take, 'g4 d5', 0.15, 0.6);
}

export function push(take: Take): void {
  chime(take, 'c5', 0, 0.16);
  chime(take, 'c5', 0, 0.34, 0.16);
}

export function win(take: Take): void {
  chime(take, 'f4 c5 f5 a5', 0.07, 0.95);
}

/** Plays notes `gap` seconds apart, which all die away by `seconds` after the first. */
function chime({ rate, chance, add }: Take, notes: string, gap: number, seconds: number, time = 0): void {
  words(notes).forEach((name, place) => {
    const delay = place * gap * chance(0.96, 1.04);
    const note = { hertz: pitch(name), seconds, force: chance(0.7, 0.95) };
    for (const instrument of [vibraphone, electricPiano]) {
      const sound = instrument(note, rate, chance).subarray(0, (seconds - delay) * rate);
      add(fade(sound, 0.005 * rate, sound.length), time + delay, note.force);
    }
  });
}
