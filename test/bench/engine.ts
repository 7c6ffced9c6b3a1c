// Times the built package, so run `npm run build` first.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { advise } from '../../dist/lib/odds/advice.js';
import { openingsOf } from '../../dist/lib/odds/return.js';
import { seededRandom, simulate } from '../../dist/lib/odds/simulation.js';
import { strategyOver } from '../../dist/lib/odds/strategy.js';
import { cryptoRandom } from '../../src/client/adapters/shoes.ts';
import { DEFAULT_RULES } from '../../src/engine/rules.ts';
import { run } from '../cli/run.ts';
import { position } from '../odds/positions.ts';

const SAMPLES = 9;
const ROUNDS = 300_000;

function milliseconds(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

function sampled(measure) {
  const samples = Array.from({ length: SAMPLES }, measure).sort((a, b) => a - b);
  return { median: samples[(SAMPLES - 1) / 2], least: samples[0], most: samples.at(-1) };
}

function print(name, { median, least, most }, unit) {
  const whole = (figure) => Math.round(figure).toLocaleString('en');
  console.log(`${name.padEnd(52)}${whole(median).padStart(9)} ${unit} (${whole(least)} to ${whole(most)})`);
}

function benchEngine() {
  const strategy = strategyOver(openingsOf(DEFAULT_RULES));
  for (const [name, boxes, random] of [
    ['one box, seeded sfc32', 1, seededRandom('bench')],
    ['three boxes, seeded sfc32', 3, seededRandom('bench')],
    ['one box, crypto.getRandomValues', 1, cryptoRandom()],
  ]) {
    const play = () => simulate({ rules: DEFAULT_RULES, boxes, strategy }, ROUNDS, random);
    play();
    const rates = sampled(() => (1000 * ROUNDS) / milliseconds(play));
    print(`Engine, one thread, ${name}`, rates, 'rounds/s');
  }
}

function benchRtp() {
  for (const args of [['rtp', '--json'], ['rtp']]) {
    const times = sampled(() => milliseconds(() => run(args).status === 0 || process.exit(1)));
    print(`${args.join(' ')}, the whole process`, times, 'ms');
  }
}

function firstAdvice(where) {
  const script = `
    import { advise } from './dist/lib/odds/advice.js';
    const started = performance.now();
    advise(...${JSON.stringify(where)});
    process.stdout.write(String(performance.now() - started));`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', script]));
}

/** Low cards leave the most hands to draw to, for the player and for the dealer. */
function benchAdvice() {
  const rules = { decks: 8, dealerHitsSoft17: true };
  const offers = ['22 22 22', 'AA 22 33', '22 33 44', 'A2 22 33'].map((boxes) => [boxes, 'A']);
  const plays = ['AA', '22', '33', 'A2'].flatMap((hand) => [...'234'].map((upCard) => [hand, upCard]));
  const [slowest] = [...offers, ...plays]
    .map(([boxes, upCard]) => {
      const where = position(boxes, upCard, rules);
      const times = sampled(() => milliseconds(() => advise(...where)));
      return { name: `${boxes} against ${upCard}`, where, times };
    })
    .sort((a, b) => b.times.median - a.times.median);
  print(`Advice at its slowest, ${slowest.name}`, slowest.times, 'ms');
  const firstTimes = sampled(() => firstAdvice(slowest.where));
  print('The same as the first call in a new process', firstTimes, 'ms');
}

console.log(`Node ${process.version} on ${cpus()[0]?.model}; median and range of ${SAMPLES}`);
benchEngine();
benchRtp();
benchAdvice();
