import { readFileSync } from 'node:fs';

export const CASES_FILE = new URL('rounds.jsonl', import.meta.url);

export const CASES = readFileSync(CASES_FILE, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** A view or a refusal cut down to the fields that the cases state, to compare exactly. */
export function stated(answer) {
  if (answer.error) return { error: { code: answer.error.code } };
  const hands = answer.hands.map(({ box, cards, stake, outcome }) => ({ box, cards, stake, outcome }));
  return { ...answer, hands };
}
