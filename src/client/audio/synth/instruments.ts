import { dampedSines, fade, noiseBurst, type Random, type Resonance, type Samples } from './signal.ts';

/** Sounds a note held for `seconds`. A `velocity` near 1 is an ordinary touch, and more is brighter. */
type Instrument = (
  note: { readonly hertz: number; readonly seconds: number; readonly velocity: number },
  rate: number,
  random: Random,
) => Samples;

export const vibraphone = struckInstrument(0.002, 0.3, (hertz, velocity) => [
  [hertz, 1, 4],
  // A pair of side tones is the tremolo of the fans in the resonators.
  [hertz - 4.5, 0.1, 4],
  [hertz + 4.5, 0.1, 4],
  [hertz * 4, 0.2 * velocity, 0.9],
  [hertz * 10, 0.03 * velocity, 0.2],
]);

export const electricPiano = struckInstrument(0.003, 0.14, (hertz, velocity) => [
  ...harmonics(6, (n) => [[hertz * n, (0.5 * velocity) ** (n - 1), 5 / n ** 0.7]]),
  [hertz * 7.1, 0.04 * velocity, 0.3],
]);

/** Rich in overtones, from which the ear infers the pitch on a speaker too small to play it. */
export const bass = struckInstrument(0.006, 0.08, (hertz, velocity) =>
  harmonics(12, (n) => [[hertz * n, velocity ** (n / 4) / (1 + (n / 3.2) ** 2.5), 3 / n ** 0.7]]),
);

export const guitar = struckInstrument(0.002, 0.12, (hertz, velocity) => [
  ...harmonics(16, (n) => {
    const pluck = Math.sin(Math.PI * n * 0.17) / n ** 1.3;
    return [[hertz * n, pluck * lowPassGain(hertz * n, 2800 * velocity), 4 / (1 + (hertz * n) / 900)]];
  }),
  // The knock of the soundboard.
  [205, 0.06, 0.1],
  [410, 0.04, 0.07],
]);

export const piano = struckInstrument(0.003, 0.35, (hertz, velocity) =>
  harmonics(14, (n) => {
    // A stiff string's overtones run sharp.
    const partial = hertz * n * Math.sqrt(1 + 1e-6 * hertz * (n * n - 1));
    const gain = (Math.sin(Math.PI * n * 0.12) / n ** 1.4) * lowPassGain(partial, 2000 * velocity);
    const decaySeconds = 9 / (1 + partial / 1100);
    // Strings in near unison lose most of their sound quickly, and the rest slowly.
    return [
      [partial * 1.0006, gain, decaySeconds / 4],
      [partial * 0.9997, gain * 0.6, decaySeconds],
    ];
  }),
);

export const rim = struckInstrument(0.0005, 0.02, (hertz) => [
  [hertz, 1, 0.05],
  [hertz * 2.4, 0.8, 0.04],
  [hertz * 4.3, 0.4, 0.025],
]);

export const brushTap: Instrument = ({ hertz }, rate, random) =>
  noiseBurst({ seconds: 0.16, hertz, rise: 0.003, grain: 0.4 }, rate, random);

export const brushSweep: Instrument = ({ hertz, seconds }, rate, random) =>
  noiseBurst({ seconds, hertz, glide: 1.3, rise: seconds / 2, grain: 0.3 }, rate, random);

export const shaker: Instrument = ({ hertz }, rate, random) =>
  noiseBurst({ seconds: 0.1, hertz, rise: 0.015, grain: 0.8 }, rate, random);

function struckInstrument(
  attack: number,
  release: number,
  resonances: (hertz: number, velocity: number) => Resonance[],
): Instrument {
  return ({ hertz, seconds, velocity }, rate) =>
    fade(dampedSines(resonances(hertz, velocity), seconds + release, rate), attack * rate, release * rate);
}

function harmonics(count: number, resonances: (n: number) => Resonance[]): Resonance[] {
  return Array.from({ length: count }, (_, index) => resonances(index + 1)).flat();
}

/** A soft hammer or fingertip hardly stirs the modes above its corner. */
function lowPassGain(hertz: number, corner: number): number {
  return 1 / (1 + (hertz / corner) ** 2);
}
