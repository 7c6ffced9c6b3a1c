import { describe, expect, test } from 'vitest';
import { EFFECTS, MUSIC_TRACKS } from '../../../src/client/audio/sounds.ts';
import { dampedSines, seededRandom } from '../../../src/client/audio/synth/signal.ts';
import { renderEffect } from '../../../src/client/audio/synth/effects.ts';
import * as instruments from '../../../src/client/audio/synth/instruments.ts';
import { renderMusic, reverberate } from '../../../src/client/audio/synth/music.ts';
import { SCORES } from '../../../src/client/audio/synth/music-tracks.ts';
import { frequencyOf, noteEvents, parseLine } from '../../../src/client/audio/synth/score.ts';
import {
  correlation,
  decibels,
  level,
  loudest,
  mean,
  peak,
  steps,
  strongest,
  throughPhone,
} from './measure.ts';

const soundtracks = Object.fromEntries(
  MUSIC_TRACKS.map((soundtrack) => [soundtrack, renderMusic(soundtrack)]),
);
const pairs = (items) => items.flatMap((a, place) => items.slice(place + 1).map((b) => [a, b]));
const same = (a, b) => a.length === b.length && a.every((sample, i) => sample === b[i]);

function expectWithin(value, low, high) {
  expect(value).toBeGreaterThanOrEqual(low);
  expect(value).toBeLessThanOrEqual(high);
}

describe.each(EFFECTS)('the effect %s', (effect) => {
  const rate = renderEffect(effect, 0).sampleRate;
  const variations = Array.from({ length: 8 }, (_, variation) => renderEffect(effect, variation).channels[0]);

  // A NaN anywhere makes the peak NaN, which fails too.
  test('peaks below -1 dBFS, with no offset', () => {
    for (const variation of variations) {
      expect(decibels(peak(variation))).toBeLessThan(-1);
      expect(Math.abs(mean(variation))).toBeLessThan(0.001);
    }
  });

  test('starts from silence at once, and has died away within a second', () => {
    for (const variation of variations) {
      expect(Math.abs(variation[0]) + Math.abs(variation.at(-1))).toBe(0);
      expect(level(variation.subarray(0, rate / 50))).toBeGreaterThan(-40);
      expect(level(variation.subarray(-rate / 100))).toBeLessThan(-70);
      expect(variation.length).toBeLessThan(rate);
    }
  });

  test('has variations that differ but keep their level', () => {
    for (const variation of variations) expectWithin(loudest(variation, rate), -25.5, -15.5);
    for (const [a, b] of pairs(variations)) {
      expect(level(a.map((sample, i) => sample - b[i])) - level(a)).toBeGreaterThan(-40);
      expect(Math.abs(level(a) - level(b))).toBeLessThan(2.5);
    }
  });

  test('renders the same variation alike', () => {
    expect(same(renderEffect(effect, 3).channels[0], variations[3])).toBe(true);
  });
});

describe.each(MUSIC_TRACKS)('the soundtrack %s', (soundtrack) => {
  const { sampleRate: rate, channels } = soundtracks[soundtrack];
  const score = SCORES[soundtrack];
  const mono = channels[0].map((sample, i) => (sample + channels[1][i]) / 2);

  test('is 35 to 60 seconds of stereo', () => {
    expect(channels.map(({ length }) => length)).toEqual([mono.length, mono.length]);
    expectWithin(mono.length / rate, 35, 60);
    expectWithin(correlation(...channels), 0.5, 0.97);
  });

  test('is quiet, with no offset', () => {
    for (const channel of channels) {
      expect(decibels(peak(channel))).toBeLessThan(-12);
      expectWithin(level(channel), -34, -32);
      expect(loudest(channel, rate)).toBeLessThan(-25.5);
      expect(Math.abs(mean(channel))).toBeLessThan(0.0001);
    }
  });

  test('loses less than 7 dB in mono without its bass', () => {
    expect(level(channels[0]) - level(throughPhone(mono, rate))).toBeLessThan(7);
  });

  // The first beat comes after this span, so all that sounds in it has come round from the end.
  const span = rate / 50;

  test('steps no further at the seam than just beside it', () => {
    for (const channel of channels) {
      const beside = Math.max(peak(steps(channel.subarray(-span))), peak(steps(channel.subarray(0, span))));
      expect(Math.abs(channel[0] - channel.at(-1))).toBeLessThanOrEqual(beside);
    }
  });

  test('keeps its level across the seam', () => {
    for (const channel of channels) {
      expectWithin(level(channel.subarray(0, span)) - level(channel.subarray(-span)), -2, 2);
    }
  });

  test('sounds each note of its melody, not a semitone beside it', () => {
    const wrong = noteEvents(score, score.parts[0]).filter(({ time, frequencies }) => {
      const heard = mono.subarray((time + 0.04) * rate, (time + 0.24) * rate);
      return strongest(heard, rate, frequencies[0], [-100, 0, 100]) !== 0;
    });
    expect(wrong).toEqual([]);
  });

  test('has parts that fill its bars evenly', () => {
    const bars = score.chords.split('|').length;
    for (const { line } of score.parts) {
      expect(bars % line.split('|').length).toBe(0);
      for (const { start } of parseLine(line, bars)) {
        const quaver = start * score.beatsInBar * 2;
        expect(quaver).toBeCloseTo(Math.round(quaver));
      }
    }
  });
});

test.each(pairs(MUSIC_TRACKS))('%s and %s differ', (a, b) => {
  const opening = (soundtrack) =>
    soundtracks[soundtrack].channels[0].subarray(0, 30 * soundtracks[soundtrack].sampleRate);
  expect(Math.abs(correlation(opening(a), opening(b)))).toBeLessThan(0.1);
});

test('a soundtrack renders alike each time', () => {
  expect(same(renderMusic('lounge').channels[0], soundtracks.lounge.channels[0])).toBe(true);
});

test('the reverb goes on round the loop as it does within it', () => {
  const rate = 8000;
  const clapAt = (place) => new Float32Array(4 * rate).fill(1, place, place + 1);
  const within = reverberate(clapAt(rate - 100), rate, 1).subarray(rate, 2 * rate);
  const round = reverberate(clapAt(4 * rate - 100), rate, 1).subarray(0, rate);
  expect(correlation(within, round)).toBeCloseTo(1, 5);
});

test('a mode too high for the sample rate is left out', () => {
  expect(peak(dampedSines([[20_000, 1, 1]], 0.1, 32_000))).toBe(0);
});

test.each([
  ['bass', 'e2', 82.41],
  ['guitar', 'f#3', 185],
  ['piano', 'c4', 261.63],
  ['piano', 'cb4', 246.94],
  ['electricPiano', 'a4', 440],
  ['vibraphone', 'bb5', 932.33],
])('the %s sounds %s at %d Hz, within 3 cents', (name, note, hertz) => {
  const sound = instruments[name](
    { hertz: frequencyOf(note), seconds: 1, velocity: 1 },
    32_000,
    seededRandom(0),
  );
  expect(strongest(sound, 32_000, hertz, [-1200, -100, -6, 0, 6, 100])).toBe(0);
});

test('a line holds notes over the bar line, rests and repeats', () => {
  expect(parseLine('c4 . . e4 | - .', 3)).toEqual([
    { symbol: 'c4', start: 0, length: 0.25 },
    { symbol: 'e4', start: 0.75, length: 0.75 },
    { symbol: 'c4', start: 2, length: 0.25 },
    { symbol: 'e4', start: 2.75, length: 0.25 },
  ]);
});

test('a misspelt note is refused', () => {
  expect(() => frequencyOf('h4')).toThrow('Not a note: h4');
});
