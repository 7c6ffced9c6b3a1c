import type { Effect } from '../sounds.ts';
import { shuffle, slide, turn } from './cards.ts';
import { seededChance } from './chance.ts';
import { offer, push, win } from './chimes.ts';
import { chip, chips } from './chips.ts';
import type { Clip } from './clip.ts';
import { fade, mix, setLevel, silence } from './samples.ts';
import type { Take } from './take.ts';

interface Recipe {
  readonly play: (take: Take) => void;
  /** Long enough for the longest take. */
  readonly seconds: number;
  /** The RMS of the loudest tenth of a second, about the span over which the ear sums, in dBFS. */
  readonly level: number;
}

const RATE = 48_000;

const RECIPES: Readonly<Record<Effect, Recipe>> = {
  slide: { play: slide, seconds: 0.26, level: -23 },
  turn: { play: turn, seconds: 0.17, level: -24 },
  chip: { play: chip, seconds: 0.13, level: -25 },
  chips: { play: chips, seconds: 0.38, level: -24 },
  shuffle: { play: shuffle, seconds: 0.7, level: -23 },
  offer: { play: offer, seconds: 0.6, level: -19 },
  push: { play: push, seconds: 0.5, level: -20 },
  win: { play: win, seconds: 0.95, level: -16 },
};

/** Each whole number `take` gives a slightly different performance, at the same level. */
export function renderEffect(effect: Effect, take: number): Clip {
  const { play, seconds, level } = RECIPES[effect];
  const track = silence(seconds, RATE);
  play({
    rate: RATE,
    chance: seededChance(take),
    add: (sound, time, gain) => mix(track, sound, time * RATE, gain),
  });
  fade(track, 0.0003 * RATE, 0.005 * RATE);
  setLevel([track], 0.1 * RATE, level);
  return { sampleRate: RATE, channels: [track] };
}
