// Tests of the secrets, and of the raw stream that they key.
import { DECK } from '../engine/cards.ts';
import { DEFAULT_RULES } from '../engine/rules.ts';
import { freshSeeds, PRODUCTION, rawBytes, type Source } from './samples.ts';
import {
  chiSquare,
  countCells,
  exactCheck,
  fit,
  runTests,
  type Measurement,
  type Suite,
  type Test,
} from './statistics.ts';

/** As `rng --bytes` draws by default. */
const NUMBERS_PER_SECRET = DEFAULT_RULES.decks * DECK.length;
const NUMBER_BITS = 32;

interface Sample {
  readonly secrets: readonly string[];
  readonly bytes: Buffer;
  /** The same bytes, as the shuffle reads them. */
  readonly numbers: Uint32Array;
}

const TESTS: readonly Test<Sample>[] = [
  {
    name: 'Bytes of the secrets',
    method: 'Each of the 256 values is as frequent as the next.',
    measure: ({ secrets }) => byteFrequency(Buffer.from(secrets.join(''), 'hex')),
  },
  {
    name: 'Bit frequency',
    method: 'Half of all the bits are ones.',
    measure: ({ numbers }) =>
      chiSquare(squaredExcess(sumOver(numbers, onesIn), numbers.length * NUMBER_BITS), 1),
  },
  {
    name: 'Bits by place',
    method: 'Each of a number’s 32 bits is a one half of the time.',
    measure({ numbers }) {
      const ones = Array.from({ length: NUMBER_BITS }, (_, bit) => sumOver(numbers, (n) => (n >>> bit) & 1));
      const statistic = ones.reduce((sum, count) => sum + squaredExcess(count, numbers.length), 0);
      return chiSquare(statistic, NUMBER_BITS);
    },
  },
  {
    name: 'Runs',
    method: 'Within a number, a bit differs from the one before it half of the time.',
    measure({ numbers }) {
      const changes = sumOver(numbers, (number) => onesIn((number ^ (number >>> 1)) & 0x7fffffff));
      return chiSquare(squaredExcess(changes, numbers.length * (NUMBER_BITS - 1)), 1);
    },
  },
  {
    name: 'Byte frequency',
    method: 'Each of the 256 values is as frequent as the next.',
    measure: ({ bytes }) => byteFrequency(bytes),
  },
  {
    name: 'Pairs of numbers',
    method: 'The lowest six bits of two successive numbers fill 4,096 cells evenly. No pairs overlap.',
    measure({ numbers }) {
      const low = (index: number): number => (numbers[index] ?? 0) % 64;
      return fit(countCells(64 * 64, numbers.length >> 1, (pair) => 64 * low(2 * pair) + low(2 * pair + 1)));
    },
  },
  {
    name: 'Serial correlation',
    method: 'A number is not correlated with any of the 16 after it, which span two blocks of the stream.',
    measure({ numbers }) {
      const lags = Array.from({ length: 16 }, (_, index) => index + 1);
      const statistic = lags.reduce((sum, lag) => sum + squaredCorrelation(numbers, lag), 0);
      return chiSquare(statistic, lags.length);
    },
  },
];

export function testBytes(size: number, source = PRODUCTION): Suite {
  const sample = drawSample(size, source);
  const { secrets, bytes } = sample;
  const differ =
    secrets.every((secret) => /^[\da-f]{64}$/.test(secret)) && new Set(secrets).size === secrets.length;
  return {
    title: 'Raw output',
    sample: `${bytes.length.toLocaleString('en')} bytes from ${secrets.length.toLocaleString('en')} fresh secrets`,
    results: [
      exactCheck('Secrets', 'Each is 32 bytes long, and none comes twice.', differ),
      ...runTests(TESTS, sample, () => drawSample(size, source)),
    ],
  };
}

function drawSample(size: number, source: Source): Sample {
  const seeds = Array.from({ length: Math.ceil(size / 4 / NUMBERS_PER_SECRET) }, () => freshSeeds(source));
  const bytes = Buffer.concat(
    seeds.map((round) => rawBytes(round, NUMBERS_PER_SECRET, source)),
    size,
  );
  const numbers = new Uint32Array(size >> 2).map((_, index) => bytes.readUInt32BE(4 * index));
  return { secrets: seeds.map(({ serverSeed }) => serverSeed), bytes, numbers };
}

function byteFrequency(bytes: Buffer): Measurement {
  return fit(countCells(256, bytes.length, (index) => bytes[index] ?? 0));
}

function sumOver(numbers: Uint32Array, valueOf: (number: number) => number): number {
  let sum = 0;
  for (let index = 0; index < numbers.length; index++) sum += valueOf(numbers[index] ?? 0);
  return sum;
}

function onesIn(number: number): number {
  let ones = 0;
  for (let rest = number | 0; rest !== 0; rest &= rest - 1) ones++;
  return ones;
}

/** How far the heads are from half of the tosses, in standard deviations, squared. */
function squaredExcess(heads: number, tosses: number): number {
  return (2 * heads - tosses) ** 2 / tosses;
}

/** In standard deviations, squared. A product of two centred uniform numbers has a variance of 1/144. */
function squaredCorrelation(numbers: Uint32Array, lag: number): number {
  const centred = (index: number): number => (numbers[index] ?? 0) / 2 ** NUMBER_BITS - 0.5;
  let sum = 0;
  for (let index = lag; index < numbers.length; index++) sum += centred(index) * centred(index - lag);
  return (144 * sum ** 2) / (numbers.length - lag);
}
