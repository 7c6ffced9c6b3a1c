import type { Chance } from './chance.ts';
import type { Samples } from './clip.ts';
import { ring, type Mode } from './modes.ts';
import { rustle } from './noise.ts';
import { fade } from './samples.ts';

/** Sounds a note held for `seconds`. A `force` near 1 is an ordinary touch, and more is brighter. */
export type Instrument = (
  note: { readonly hertz: number; readonly seconds: number; readonly force: number },
  rate: number,
  chance: Chance,
) => Samples;

export const vibraphone = struck(0.002, 0.3, (hertz, force) => [
  [hertz, 1, 4],
  // A pair of side tones is the tremolo of the fans in the resonators.
  [hertz - 4.5, 0.1, 4],
  [hertz + 4.5, 0.1, 4],
  [hertz * 4, 0.2 * force, 0.9],
  [hertz * 10, 0.03 * force, 0.2],
]);

export const electricPiano = struck(0.003, 0.14, (hertz, force) => [
  ...harmonics(6, (n) => [[hertz * n, (0.5 * force) ** (n - 1), 5 / n ** 0.7]]),
  [hertz * 7.1, 0.04 * force, 0.3],
]);

/** Rich in overtones, from which the ear infers the pitch on a speaker too small to play it. */
export const bass = struck(0.006, 0.08, (hertz, force) =>
  harmonics(12, (n) => [[hertz * n, force ** (n / 4) / (1 + (n / 3.2) ** 2.5), 3 / n ** 0.7]]),
);

export const guitar = struck(0.002, 0.12, (hertz, force) => [
  ...harmonics(16, (n) => {
    const pluck = Math.sin(Math.PI * n * 0.17) / n ** 1.3;
    return [[hertz * n, pluck * mellow(hertz * n, 2800 * force), 4 / (1 + (hertz * n) / 900)]];
  }),
  // The knock of the soundboard.
  [205, 0.06, 0.1],
  [410, 0.04, 0.07],
]);

export const piano = struck(0.003, 0.35, (hertz, force) =>
  harmonics(14, (n) => {
    // A stiff string's overtones run sharp.
    const partial = hertz * n * Math.sqrt(1 + 1e-6 * hertz * (n * n - 1));
    const gain = (Math.sin(Math.PI * n * 0.12) / n ** 1.4) * mellow(partial, 2000 * force);
    const life = 9 / (1 + partial / 1100);
    // Strings in near unison lose most of their sound quickly, and the rest slowly.
    return [
      [partial * 1.0006, gain, life / 4],
      [partial * 0.9997, gain * 0.6, life],
    ];
  }),
);

export const rim = struck(0.0005, 0.02, (hertz) => [
  [hertz, 1, 0.05],
  [hertz * 2.4, 0.8, 0.04],
  [hertz * 4.3, 0.4, 0.025],
]);

export const brushTap: Instrument = ({ hertz }, rate, chance) =>
  rustle({ seconds: 0.16, hertz, rise: 0.003, grain: 0.4 }, rate, chance);

export const brushSweep: Instrument = ({ hertz, seconds }, rate, chance) =>
  rustle({ seconds, hertz, glide: 1.3, rise: seconds / 2, grain: 0.3 }, rate, chance);

export const shaker: Instrument = ({ hertz }, rate, chance) =>
  rustle({ seconds: 0.1, hertz, rise: 0.015, grain: 0.8 }, rate, chance);

function struck(
  attack: number,
  release: number,
  modes: (hertz: number, force: number) => Mode[],
): Instrument {
  return ({ hertz, seconds, force }, rate) =>
    fade(ring(modes(hertz, force), seconds + release, rate), attack * rate, release * rate);
}

function harmonics(count: number, modes: (n: number) => Mode[]): Mode[] {
  return Array.from({ length: count }, (_, index) => modes(index + 1)).flat();
}

/** A soft hammer or fingertip hardly stirs the modes above its corner. */
function mellow(hertz: number, corner: number): number {
  return 1 / (1 + (hertz / corner) ** 2);
}
