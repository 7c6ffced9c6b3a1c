import { ring, type Mode } from './modes.ts';
import { rustle } from './noise.ts';
import { fade } from './samples.ts';
import type { Take } from './take.ts';

/** The lowest modes of a free disc, as multiples of the first. */
const DISC = [1, 1.73, 2.33, 3.91, 4.11];
/** Seconds for which two chips touch. An instant start would be an electrical click. */
const CONTACT = 0.0004;

export function chip(take: Take): void {
  const { chance } = take;
  const hertz = chance(2700, 3100);
  // One edge lands first, then the chip falls flat and rocks to rest.
  const flat = chance(0.022, 0.032);
  clack(take, hertz, 0, 0.7);
  clack(take, hertz, flat, 1);
  clack(take, hertz, flat * 1.7, 0.45);
  clack(take, hertz, flat * 2.15, 0.18);
  thud(take, flat);
}

export function chips(take: Take): void {
  const { rate, chance, add } = take;
  add(rustle({ seconds: 0.32, hertz: 1100, glide: 0.7, rise: 0.08, grain: 0.7 }, rate, chance), 0, 0.5);
  thud(take, 0.004);
  for (let time = 0; time < 0.3; time += chance(0.018, 0.045)) {
    const hertz = chance(2500, 3400);
    const gain = chance(0.6, 1) * (1 - 2 * time);
    clack(take, hertz, time, gain);
    clack(take, hertz, time + chance(0.007, 0.014), 0.35 * gain);
  }
}

/** Two discs meeting. Clay is so damped that it clacks where metal or ceramic would ring. */
function clack({ rate, chance, add }: Take, hertz: number, time: number, gain: number): void {
  const discs = [hertz, hertz * chance(1.08, 1.16)].flatMap((first) =>
    DISC.map((ratio): Mode => [first * ratio, chance(0.15, 0.3) / ratio, 0.04 / Math.sqrt(ratio)]),
  );
  const stack: Mode = [hertz * chance(0.4, 0.46), 0.2, 0.025];
  add(fade(ring([...discs, stack], 0.05, rate), CONTACT * rate, 0), time, gain);
  add(rustle({ seconds: 0.005, hertz: 4500, rise: CONTACT }, rate, chance), time, gain);
}

function thud({ rate, chance, add }: Take, time: number): void {
  add(ring([[chance(280, 340), 0.15, 0.05]], 0.06, rate), time, 1);
}
