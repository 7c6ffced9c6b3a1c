import { verifyRecord } from '../fairness/verify.ts';
import { savedRounds, type Entry, type SavedRound } from './saved-rounds.ts';
import { printable } from './terminal.ts';
import { counted } from './wording.ts';

const FAULTS_NAMED = 3;

/** Prints a line for each round. True if there was at least one, and all passed. */
export async function verifyAll(input: AsyncIterable<Buffer>, commitment?: string): Promise<boolean> {
  const entries = commitment === undefined ? savedRounds(input) : await allOf(savedRounds(input));
  if (Array.isArray(entries) && entries.length > 1) {
    console.error(
      `--commitment belongs to one round, and the input holds ${entries.length}. Give that round alone.`,
    );
    return false;
  }
  let count = 0;
  let passed = 0;
  for await (const { place, round } of entries) {
    count++;
    if ('faults' in round) {
      console.error(
        printable(`${place} cannot be read as a round: ${round.faults.slice(0, FAULTS_NAMED).join(' ')}`),
      );
      continue;
    }
    const { ok, words } = verdictOn(round.value, commitment);
    console.log(printable(`${ok ? 'ok    ' : 'FAILED'} round ${round.value.id ?? count}: ${words}`));
    if (ok) passed++;
  }
  if (count === 0) console.error('The input holds no rounds.');
  if (count > 1) console.error(`${passed} of ${counted(count, 'round')} passed.`);
  return count > 0 && passed === count;
}

function verdictOn(round: SavedRound, commitment?: string): { ok: boolean; words: string } {
  const sights = [round.seen ?? {}, ...(commitment === undefined ? [] : [{ commitment }])];
  for (const seen of sights) {
    const result = verifyRecord(round, seen);
    if (!result.ok) return { ok: false, words: `(${result.fault}) ${result.message}` };
  }
  const { phase, staked, returned, cards, proof } = round;
  const bound = sights.some((seen) => seen.commitment !== undefined)
    ? 'The commitment is the one seen before the bet.'
    : `Compare the commitment with the one seen before the bet: ${proof.commitment}`;
  const money = `${phase}, staked ${staked}, returned ${returned}`;
  return { ok: true, words: `${money}, ${counted(cards.length, 'card')} as the seeds give. ${bound}` };
}

async function allOf(entries: AsyncIterable<Entry>): Promise<Entry[]> {
  const all: Entry[] = [];
  for await (const entry of entries) all.push(entry);
  return all;
}
