import type { Effect } from '../sounds.ts';
import { electricPiano, vibraphone } from './instruments.ts';
import { frequencyOf, splitWords } from './score.ts';
import {
  dampedSines,
  fade,
  mix,
  noiseBurst,
  seededRandom,
  setLevel,
  silence,
  type Clip,
  type Random,
  type Resonance,
  type Samples,
} from './signal.ts';

/** Where one variation of an effect is put together. Times are in seconds. */
interface Mixer {
  readonly random: Random;
  readonly add: (sound: Samples, time: number, gain: number) => void;
}

interface EffectSpec {
  readonly render: (mixer: Mixer) => void;
  /** Long enough for the longest variation. */
  readonly seconds: number;
  /** The RMS of the loudest tenth of a second, about the span over which the ear sums, in dBFS. */
  readonly level: number;
}

const RATE = 48_000;

const EFFECT_SPECS: Readonly<Record<Effect, EffectSpec>> = {
  slide: { render: cardSlide, seconds: 0.26, level: -23 },
  turn: { render: cardTurn, seconds: 0.17, level: -24 },
  chip: { render: chip, seconds: 0.13, level: -25 },
  chips: { render: chips, seconds: 0.38, level: -24 },
  shuffle: { render: shuffle, seconds: 0.7, level: -23 },
  offer: { render: (mixer) => chime(mixer, 'g4 d5', 0.15, 0.6), seconds: 0.6, level: -19 },
  push: { render: push, seconds: 0.5, level: -20 },
  win: { render: (mixer) => chime(mixer, 'f4 c5 f5 a5', 0.07, 0.95), seconds: 0.95, level: -16 },
  blackjack: { render: blackjack, seconds: 0.98, level: -16 },
  'top-line': { render: topLine, seconds: 0.98, level: -16 },
  'dealer-bust': { render: dealerBust, seconds: 0.98, level: -17 },
};

/** Each whole number `variation` gives a slightly different sound, at the same level. */
export function renderEffect(effect: Effect, variation: number): Clip {
  const { render, seconds, level } = EFFECT_SPECS[effect];
  const track = silence(seconds, RATE);
  render({
    random: seededRandom(variation),
    add: (sound, time, gain) => mix(track, sound, time * RATE, gain),
  });
  fade(track, 0.0003 * RATE, 0.005 * RATE);
  setLevel([track], 0.1 * RATE, level);
  return { sampleRate: RATE, channels: [track] };
}

function cardSlide(mixer: Mixer): void {
  const { random, add } = mixer;
  const shoe = { seconds: 0.08, hertz: random(3400, 4000), glide: 1.3, rise: 0.02, grain: 0.5 };
  const felt = { seconds: random(0.2, 0.22), hertz: random(2300, 2800), glide: 0.45, rise: 0.05, grain: 0.7 };
  add(noiseBurst(shoe, RATE, random), 0, 0.7);
  cardFlick(mixer, random(0.03, 0.04), 0.5);
  add(noiseBurst(felt, RATE, random), 0.035, 1);
}

function cardTurn(mixer: Mixer): void {
  const { random, add } = mixer;
  const landingTime = random(0.075, 0.095);
  cardFlick(mixer, 0, 0.5);
  add(noiseBurst({ seconds: 0.09, hertz: 1300, glide: 2, rise: 0.05 }, RATE, random), 0.005, 0.5);
  cardFlick(mixer, landingTime, 0.7);
  cardLanding(mixer, landingTime + 0.002, 1);
}

function shuffle(mixer: Mixer): void {
  const { random, add } = mixer;
  // The thumbs let the cards go slowly at first, then in a rush.
  for (let time = 0; time < 0.44; time += random(0.6, 1.4) * (0.017 - 0.022 * time)) {
    cardFlick(mixer, time, random(0.5, 1) * (0.35 + 0.65 * Math.sin(time * 6)));
  }
  const squaring = { seconds: 0.2, hertz: 2800, glide: 0.6, rise: 0.06, grain: 0.9 };
  add(noiseBurst(squaring, RATE, random), 0.44, 0.6);
  cardLanding(mixer, random(0.61, 0.63), 0.7);
}

/** A bent edge springing free. */
function cardFlick({ random, add }: Mixer, time: number, gain: number): void {
  add(noiseBurst({ seconds: 0.012, hertz: random(2600, 4200), rise: 0.0004 }, RATE, random), time, 2 * gain);
  add(dampedSines([[random(800, 1200), 0.12, 0.018]], 0.03, RATE), time, gain);
}

/** Card landing flat on padded felt. */
function cardLanding({ random, add }: Mixer, time: number, gain: number): void {
  add(noiseBurst({ seconds: 0.05, hertz: random(800, 1000), rise: 0.002 }, RATE, random), time, 2.5 * gain);
  add(dampedSines([[random(200, 240), 0.15, 0.05]], 0.06, RATE), time, gain);
}

/** The lowest modes of a free disc, as multiples of the first. */
const DISC_MODES = [1, 1.73, 2.33, 3.91, 4.11];
/** Seconds for which two chips touch. An instant start would be an electrical click. */
const CONTACT_SECONDS = 0.0004;

function chip(mixer: Mixer): void {
  const { random } = mixer;
  const hertz = random(2700, 3100);
  // One edge lands first, then the chip falls flat and rocks to rest.
  const flat = random(0.022, 0.032);
  chipClack(mixer, hertz, 0, 0.7);
  chipClack(mixer, hertz, flat, 1);
  chipClack(mixer, hertz, flat * 1.7, 0.45);
  chipClack(mixer, hertz, flat * 2.15, 0.18);
  chipThud(mixer, flat);
}

function chips(mixer: Mixer): void {
  const { random, add } = mixer;
  add(noiseBurst({ seconds: 0.32, hertz: 1100, glide: 0.7, rise: 0.08, grain: 0.7 }, RATE, random), 0, 0.5);
  chipThud(mixer, 0.004);
  for (let time = 0; time < 0.3; time += random(0.018, 0.045)) {
    const hertz = random(2500, 3400);
    const gain = random(0.6, 1) * (1 - 2 * time);
    chipClack(mixer, hertz, time, gain);
    chipClack(mixer, hertz, time + random(0.007, 0.014), 0.35 * gain);
  }
}

/** Two discs meeting. Clay is so damped that it clacks where metal or ceramic would ring. */
function chipClack({ random, add }: Mixer, hertz: number, time: number, gain: number): void {
  const discs = [hertz, hertz * random(1.08, 1.16)].flatMap((first) =>
    DISC_MODES.map((ratio): Resonance => [first * ratio, random(0.15, 0.3) / ratio, 0.04 / Math.sqrt(ratio)]),
  );
  const stack: Resonance = [hertz * random(0.4, 0.46), 0.2, 0.025];
  add(fade(dampedSines([...discs, stack], 0.05, RATE), CONTACT_SECONDS * RATE, 0), time, gain);
  add(noiseBurst({ seconds: 0.005, hertz: 4500, rise: CONTACT_SECONDS }, RATE, random), time, gain);
}

function chipThud({ random, add }: Mixer, time: number): void {
  add(dampedSines([[random(280, 340), 0.15, 0.05]], 0.06, RATE), time, 1);
}

function push(mixer: Mixer): void {
  chime(mixer, 'c5', 0, 0.16);
  chime(mixer, 'c5', 0, 0.34, 0.16);
}

/** Two chords for two cards: a short one that leads home to a long one. */
function blackjack(mixer: Mixer): void {
  chime(mixer, 'g4 c5 e5', 0.012, 0.26);
  chime(mixer, 'f4 c5 a5 c6', 0.014, 0.8, 0.18);
}

/** A harp's run up two octaves. */
function topLine(mixer: Mixer): void {
  chime(mixer, 'f4 a4 c5 d5 f5 g5 a5 c6', 0.042, 0.7);
  chime(mixer, 'a5 f6', 0.01, 0.6, 0.38);
}

/** A knock and two falling notes for the dealer, and a warm chord for the player. */
function dealerBust(mixer: Mixer): void {
  cardLanding(mixer, 0, 2);
  chime(mixer, 'd4 c4', 0.12, 0.36);
  chime(mixer, 'f4 a4 c5', 0.03, 0.68, 0.3);
}

/** Plays notes `gap` seconds apart, which all die away by `seconds` after the first. */
function chime({ random, add }: Mixer, notes: string, gap: number, seconds: number, time = 0): void {
  splitWords(notes).forEach((name, index) => {
    const delay = index * gap * random(0.96, 1.04);
    const note = { hertz: frequencyOf(name), seconds, velocity: random(0.7, 0.95) };
    for (const instrument of [vibraphone, electricPiano]) {
      const sound = instrument(note, RATE, random).subarray(0, (seconds - delay) * RATE);
      add(fade(sound, 0.005 * RATE, sound.length), time + delay, note.velocity);
    }
  });
}
