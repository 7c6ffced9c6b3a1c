import { once } from 'node:events';
import { Command, InvalidArgumentError, Option } from 'commander';
import * as v from 'valibot';
import { rulesOfTitle, type Title } from '../config/titles.ts';
import { DECK } from '../engine/cards.ts';
import { MAX_DECKS } from '../engine/rules.ts';
import {
  firstCards,
  freshSeeds,
  PRODUCTION,
  rawBytes,
  SAMPLE_CLIENT_SEED,
  scaledNumbers,
  type Seeds,
} from '../lab/samples.ts';
import { ClientSeedSchema } from '../protocol/record.ts';
import { OperatorError } from '../server/operator-error.ts';
import { gameOption, wholeNumberFrom } from './options.ts';

/** About what a pipe holds. */
const CHUNK_BYTES = 65_536;

interface Options {
  readonly bytes?: number;
  readonly shoes?: number;
  readonly numbers?: number;
  readonly below?: number;
  readonly game: Title;
  readonly decks?: number;
  readonly draws?: number;
  readonly clientSeed: string;
  readonly secrets?: true;
}

export function rngCommand(): Command {
  const amount = (flags: string, description: string): Option =>
    new Option(flags, description).argParser(wholeNumberFrom(1, Number.MAX_SAFE_INTEGER));
  return new Command('rng')
    .description('write the output of the generator and the shuffle that deal real rounds')
    .addOption(amount('--bytes <n>', 'raw bytes, to a file or a pipe').conflicts(['shoes', 'numbers']))
    .addOption(amount('--shoes <n>', 'shuffled shoes, one a line').conflicts('numbers'))
    .addOption(amount('--numbers <n>', 'numbers scaled as the shuffle scales them, one a line'))
    .addOption(
      new Option('--below <n>', 'with --numbers: they run from 0 to n - 1 (default: the cards in the shoe)')
        .argParser(wholeNumberFrom(2, 2 ** 32 - 1))
        .conflicts(['bytes', 'shoes']),
    )
    .addOption(gameOption().conflicts('decks'))
    .option('--decks <n>', "the decks in the shoe, in place of a title's", wholeNumberFrom(1, MAX_DECKS))
    .option(
      '--draws <n>',
      'the cards or numbers drawn with each secret (default: the whole shoe)',
      wholeNumberFrom(1, MAX_DECKS * DECK.length),
    )
    .option('--client-seed <text>', "the player's part of each shuffle", parseSeed, SAMPLE_CLIENT_SEED)
    .addOption(
      new Option('--secrets', 'with --shoes: begin each line with its secret').conflicts([
        'bytes',
        'numbers',
      ]),
    )
    .addHelpText(
      'after',
      '\nExamples:\n  blackjack-table rng --bytes 1e8 > raw.bin\n  blackjack-table rng --shoes 1000 --game single-deck',
    )
    .action(async (options: Options) => {
      if (options.bytes && process.stdout.isTTY)
        throw new OperatorError('Raw bytes would garble this terminal. Send them to a file or a pipe.');
      for (const chunk of inChunks(rngOutput(options))) {
        if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
      }
    });
}

function parseSeed(text: string): string {
  if (v.is(ClientSeedSchema, text)) return text;
  throw new InvalidArgumentError('It must be 1 to 128 printable ASCII characters.');
}

/** One piece for each secret. */
function* rngOutput(options: Options): Generator<Buffer> {
  const { bytes, shoes, numbers, clientSeed, secrets, decks = rulesOfTitle(options.game).decks } = options;
  const cards = decks * DECK.length;
  const { draws = cards, below = cards } = options;
  if (draws > cards)
    throw new OperatorError(
      `--draws is ${draws}, but the shoe holds ${cards} cards. Give fewer, or more --decks.`,
    );
  const seeds = (): Seeds => freshSeeds(PRODUCTION, clientSeed);

  if (bytes) {
    for (let left = bytes; left > 0; left -= 4 * draws) yield rawBytes(seeds(), draws).subarray(0, left);
  } else if (numbers) {
    for (let left = numbers; left > 0; left -= draws)
      yield Buffer.from(`${scaledNumbers(seeds(), Math.min(left, draws), below).join('\n')}\n`);
  } else if (shoes) {
    for (let left = shoes; left > 0; left--) {
      const round = seeds();
      const words = [...(secrets ? [round.serverSeed] : []), ...firstCards(round, decks, draws)];
      yield Buffer.from(`${words.join(' ')}\n`);
    }
  } else {
    throw new OperatorError('Say what to write: --bytes, --shoes or --numbers, with how many.');
  }
}

function* inChunks(pieces: Iterable<Buffer>): Generator<Buffer> {
  let held: Buffer[] = [];
  let size = 0;
  for (const piece of pieces) {
    held.push(piece);
    size += piece.length;
    if (size < CHUNK_BYTES) continue;
    yield Buffer.concat(held);
    [held, size] = [[], 0];
  }
  if (size > 0) yield Buffer.concat(held);
}
