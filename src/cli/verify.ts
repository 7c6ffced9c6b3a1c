import { Command, InvalidArgumentError } from 'commander';
import * as v from 'valibot';
import { SentSchema } from '../fairness/sent.ts';
import { verifyRecord, verifySent, verifySideTotals } from '../fairness/verify.ts';
import { FinishedRoundSchema } from '../protocol/history.ts';
import { ClientSeedSchema, hex32 } from '../protocol/record.ts';
import { OperatorError } from '../server/operator-error.ts';
import {
  amount,
  anyObject,
  check,
  checkJson,
  lenientObject,
  strictObject,
  type Checked,
} from '../validation/check.ts';
import { encodingOption, readLines } from './input.ts';
import { counted, printable } from './output.ts';

const MAX_FAULTS_SHOWN = 3;

const SavedRoundSchema = lenientObject({
  ...FinishedRoundSchema.entries,
  seen: v.nullish(strictObject({ commitment: v.optional(hex32), clientSeed: v.optional(ClientSeedSchema) })),
  sent: v.nullish(SentSchema),
  sideStaked: v.optional(amount),
  sideReturned: v.optional(amount),
});

type SavedRound = v.InferOutput<typeof SavedRoundSchema>;

interface Entry {
  /** Where it stands in the input, such as "Line 3". */
  readonly place: string;
  readonly round: Checked<SavedRound>;
}

interface Options {
  readonly commitment?: string;
  readonly encoding?: string;
}

export function verifyCommand(): Command {
  return new Command('verify')
    .description('check the shuffle and the payout of rounds saved from the game history')
    .argument('[file]', 'a round, a page of history, or JSON Lines of either; standard input by default')
    .option(
      '--commitment <hex>',
      'the commitment that you saw before betting on the one round given',
      parseCommitment,
    )
    .addOption(encodingOption('the input'))
    .addHelpText('after', '\nExample:\n  blackjack-table verify round.json')
    .action(async (file: string | undefined, { commitment, encoding }: Options) => {
      if (!(await verifyAll(savedRounds(readLines(file, encoding)), commitment))) process.exitCode = 1;
    });
}

function parseCommitment(text: string): string {
  if (!v.is(hex32, text)) throw new InvalidArgumentError('It must be 64 hexadecimal digits.');
  return text;
}

/** Prints a line for each round. True if there was at least one, and all passed. */
async function verifyAll(rounds: AsyncIterable<Entry>, commitment?: string): Promise<boolean> {
  const entries: Entry[] = [];
  if (commitment !== undefined) for await (const entry of rounds) entries.push(entry);
  if (entries.length > 1) {
    throw new OperatorError(
      `--commitment belongs to one round, and the input holds ${entries.length}. Give that round alone.`,
    );
  }
  let count = 0;
  let passed = 0;
  for await (const { place, round } of commitment === undefined ? rounds : entries) {
    count++;
    if ('faults' in round) {
      console.error(
        printable(`${place} cannot be read as a round: ${round.faults.slice(0, MAX_FAULTS_SHOWN).join(' ')}`),
      );
      continue;
    }
    const { ok, text } = verdictOn(round.value, commitment);
    console.log(printable(`${ok ? 'ok    ' : 'FAILED'} round ${round.value.id ?? count}: ${text}`));
    if (ok) passed++;
  }
  if (count === 0) console.error('The input holds no rounds.');
  if (count > 1) console.error(`${passed} of ${counted(count, 'round')} passed.`);
  return count > 0 && passed === count;
}

function verdictOn(round: SavedRound, commitment?: string): { ok: boolean; text: string } {
  const seenBeforeBet = [round.seen ?? {}, ...(commitment === undefined ? [] : [{ commitment }])];
  const results = seenBeforeBet.map((seen) => verifyRecord(round, seen));
  if (round.sent) results.push(verifySent(round, round.sent));
  results.push(verifySideTotals(round));
  for (const result of results) {
    if (!result.ok) return { ok: false, text: `(${result.fault}) ${result.message}` };
  }
  const { phase, staked, returned, cards, proof } = round;
  const bound = seenBeforeBet.some((seen) => seen.commitment !== undefined)
    ? 'The commitment is the one seen before the bet.'
    : `Compare the commitment with the one seen before the bet: ${proof.commitment}`;
  const money = `${phase}, staked ${staked}, returned ${returned}`;
  return { ok: true, text: `${money}, ${counted(cards.length, 'card')} as the seeds give. ${bound}` };
}

/** The rounds in one JSON text or in JSON Lines, where each value is a round, a list or a page of history. */
async function* savedRounds(lines: AsyncIterable<string>): AsyncGenerator<Entry> {
  const held: string[] = [];
  let isJsonLines: boolean | undefined;
  let number = 0;
  for await (const line of lines) {
    number++;
    if (line.trim() !== '') isJsonLines ??= isJson(line);
    if (isJsonLines) yield* roundsOnLine(line, number);
    else held.push(line);
  }
  if (isJsonLines !== false) return;
  const text = held.join('\n');
  const firstLineIsBroken = !isJson(text) && held.some((line) => line.startsWith('{') && isJson(line));
  yield* firstLineIsBroken
    ? held.flatMap((line, index) => roundsOnLine(line, index + 1))
    : roundsIn(text, 'The input');
}

function isJson(text: string): boolean {
  return 'value' in checkJson(v.unknown(), text.trim());
}

function roundsOnLine(line: string, number: number): Entry[] {
  return line.trim() === '' ? [] : roundsIn(line.trim(), `Line ${number}`);
}

function roundsIn(text: string, place: string): Entry[] {
  const json = checkJson(v.unknown(), text);
  if ('faults' in json) return [{ place, round: json }];
  const list = v.is(anyObject, json.value) ? json.value.rounds : json.value;
  if (!Array.isArray(list)) return [{ place, round: check(SavedRoundSchema, json.value) }];
  return list.map((round, index) => ({
    place: `${place}, round ${index + 1}`,
    round: check(SavedRoundSchema, round),
  }));
}
