// Times the built package, so run `npm run build` first.
// Given the folder of another built checkout, it also compares the two engines.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { advise } from '../../dist/lib/odds/advice.js';
import { TITLE_NAMES } from '../../src/config/titles.ts';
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

function sampled(measure, length = SAMPLES) {
  const samples = Array.from({ length }, measure).sort((a, b) => a - b);
  return { median: samples[(length - 1) / 2], least: samples[0], most: samples.at(-1) };
}

function print(name, { median, least, most }, unit) {
  const whole = (figure) => Math.round(figure).toLocaleString('en');
  console.log(`${name.padEnd(60)}${whole(median).padStart(9)} ${unit} (${whole(least)} to ${whole(most)})`);
}

/** The classic game as one checkout plays it. */
async function classicGame(folder) {
  const load = (name) => import(pathToFileURL(resolve(folder, `dist/lib/odds/${name}.js`)).href);
  const [{ openingsOf }, { seededRandom, simulate }, { strategyOver }] = await Promise.all(
    ['return', 'simulation', 'strategy'].map(load),
  );
  const strategy = strategyOver(openingsOf(DEFAULT_RULES));
  const seeded = seededRandom('bench');
  return (rounds, boxes, random = seeded) =>
    simulate({ rules: DEFAULT_RULES, boxes, strategy }, rounds, random);
}

function benchEngine(play) {
  for (const [name, boxes, random] of [
    ['one box, seeded sfc32', 1],
    ['three boxes, seeded sfc32', 3],
    ['one box, crypto.getRandomValues', 1, cryptoRandom()],
  ]) {
    play(ROUNDS, boxes, random);
    const rates = sampled(() => (1000 * ROUNDS) / milliseconds(() => play(ROUNDS, boxes, random)));
    print(`Engine, one thread, ${name}`, rates, 'rounds/s');
  }
}

/** Short turns, so that both meet the same noise. */
function compareEngines(play, playOther) {
  for (const boxes of [1, 3]) {
    const time = (game) => milliseconds(() => game(ROUNDS / 10, boxes));
    const ratios = sampled(() => (100 * time(play)) / time(playOther), 5 * SAMPLES);
    print(`Engine's time against the other's, ${boxes} of 3 boxes`, ratios, '%');
  }
}

/** With this variable, Node reads every certificate at its start, whatever it then runs. */
const PLAIN_NODE = { NODE_EXTRA_CA_CERTS: undefined };

function benchRtp() {
  const env = { ...process.env, ...PLAIN_NODE };
  print(
    'Node alone',
    sampled(() => milliseconds(() => execFileSync(process.execPath, ['-e', '0'], { env }))),
    'ms',
  );
  for (const args of [['rtp'], ...TITLE_NAMES.map((title) => ['rtp', '--json', '--game', title])]) {
    const times = sampled(() =>
      milliseconds(() => run(args, '', PLAIN_NODE).status === 0 || process.exit(1)),
    );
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
function benchAdvice(kind, more) {
  const rules = { decks: 8, dealerHitsSoft17: true, boxes: 5, ...more };
  const offers = ['22 22 22 22 22', 'AA 22 33 44 55', 'A2 22 33 22 33'].map((boxes) => [boxes, 'A']);
  const plays = ['AA', '22', '33', 'A2'].flatMap((hand) => [...'234'].map((upCard) => [hand, upCard]));
  const [slowest] = [...offers, ...plays]
    .map(([boxes, upCard]) => {
      const where = position(boxes, upCard, rules);
      const times = sampled(() => milliseconds(() => advise(...where)));
      return { name: `${boxes} against ${upCard}`, where, times };
    })
    .sort((a, b) => b.times.median - a.times.median);
  print(`Slowest hint ${kind}, ${slowest.name}`, slowest.times, 'ms');
  const firstTimes = sampled(() => firstAdvice(slowest.where));
  print('The same as the first call in a new process', firstTimes, 'ms');
}

console.log(`Node ${process.version} on ${cpus()[0]?.model}; median and range of ${SAMPLES}`);
const play = await classicGame('.');
// First, or only this engine would have been compiled for two generators, which slows it.
if (process.argv[2]) compareEngines(play, await classicGame(process.argv[2]));
benchEngine(play);
benchRtp();
benchAdvice('with one split', {});
benchAdvice('with resplits', { splitHands: 4, resplitAces: true });
