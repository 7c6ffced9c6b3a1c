import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EFFECTS, MUSIC_TRACKS } from '../src/client/audio/sounds.ts';
import { renderEffect } from '../src/client/audio/synth/effects.ts';
import { renderMusic } from '../src/client/audio/synth/music.ts';
import type { Clip } from '../src/client/audio/synth/signal.ts';

const VARIATIONS = [0, 1, 2, 3];

const folder = process.argv[2];
if (!folder) {
  console.error('Usage: npx tsx scripts/render-sounds.ts FOLDER');
  process.exit(2);
}
mkdirSync(folder, { recursive: true });

const sounds = [
  ...EFFECTS.flatMap((effect) =>
    VARIATIONS.map((variation) => ({
      name: `${effect}-${variation}`,
      render: () => renderEffect(effect, variation),
    })),
  ),
  ...MUSIC_TRACKS.map((track) => ({ name: track, render: () => renderMusic(track) })),
];

printRow('sound', ['seconds', 'peak dBFS', 'RMS dBFS', 'render ms']);
for (const { name, render } of sounds) {
  const start = performance.now();
  const clip = render();
  const milliseconds = performance.now() - start;
  writeFileSync(join(folder, `${name}.wav`), toWav(clip));
  printRow(name, [...measure(clip), milliseconds.toFixed(0)]);
}

function printRow(name: string, cells: string[]): void {
  console.log(name.padEnd(10) + cells.map((cell) => cell.padStart(11)).join(''));
}

function measure({ sampleRate, channels }: Clip): string[] {
  let peak = 0;
  let energy = 0;
  let count = 0;
  for (const channel of channels) {
    for (const sample of channel) {
      peak = Math.max(peak, Math.abs(sample));
      energy += sample * sample;
      count++;
    }
  }
  const decibels = (amplitude: number): string => (20 * Math.log10(amplitude)).toFixed(1);
  const seconds = count / channels.length / sampleRate;
  return [seconds.toFixed(2), decibels(peak), decibels(Math.sqrt(energy / count))];
}

/** Writes 32-bit floats, so that the file holds the very samples that the game plays. */
function toWav({ sampleRate, channels }: Clip): Buffer {
  const frameBytes = 4 * channels.length;
  const dataBytes = frameBytes * (channels[0]?.length ?? 0);
  const file = Buffer.alloc(46 + dataBytes);
  file.write('RIFF', 0);
  file.writeUInt32LE(file.length - 8, 4);
  file.write('WAVEfmt ', 8);
  file.writeUInt32LE(18, 16);
  file.writeUInt16LE(3, 20);
  file.writeUInt16LE(channels.length, 22);
  file.writeUInt32LE(sampleRate, 24);
  file.writeUInt32LE(sampleRate * frameBytes, 28);
  file.writeUInt16LE(frameBytes, 32);
  file.writeUInt16LE(32, 34);
  file.write('data', 38);
  file.writeUInt32LE(dataBytes, 42);
  channels.forEach((channel, side) => {
    channel.forEach((sample, frame) => file.writeFloatLE(sample, 46 + frame * frameBytes + 4 * side));
  });
  return file;
}
