import * as v from 'valibot';
import {
  anyObject,
  check,
  checkJson,
  lenientObject,
  strictObject,
  type Checked,
} from '../validation/check.ts';
import { ClientSeedSchema, hex32 } from '../protocol/record.ts';
import { FinishedRoundSchema } from '../protocol/history.ts';
import { readLines } from './lines.ts';

const SavedRoundSchema = lenientObject({
  ...FinishedRoundSchema.entries,
  seen: v.nullish(strictObject({ commitment: v.optional(hex32), clientSeed: v.optional(ClientSeedSchema) })),
});

export type SavedRound = v.InferOutput<typeof SavedRoundSchema>;

export interface Entry {
  /** Where it stands in the input, such as "Line 3". */
  readonly place: string;
  readonly round: Checked<SavedRound>;
}

/** The rounds in one JSON text or in JSON Lines, where each value is a round, a list or a page of history. */
export async function* savedRounds(input: AsyncIterable<Buffer>): AsyncGenerator<Entry> {
  const held: string[] = [];
  let isJsonLines: boolean | undefined;
  let number = 0;
  for await (const line of readLines(input)) {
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
