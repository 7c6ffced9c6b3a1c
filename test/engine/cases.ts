import { readFileSync } from 'node:fs';

export const CASES_FILE = new URL('rounds.jsonl', import.meta.url);

function casesIn(file) {
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export const CASES = casesIn(CASES_FILE);
export const FAMILY_CASES = casesIn(new URL('family-rounds.jsonl', import.meta.url));

/** A view or a refusal cut down to the fields that the cases state, to compare exactly. */
export function stated(answer) {
  if (answer.error) return { error: { code: answer.error.code } };
  const hands = answer.hands.map(({ box, cards, stake, outcome }) => ({ box, cards, stake, outcome }));
  return { ...answer, hands };
}

/** For each rule, a value that is not the classic game's. */
export const OTHER_VALUES = {
  decks: 1,
  dealerHitsSoft17: true,
  doubleAfterSplit: false,
  boxes: 1,
  doubleOn: '9-11',
  splitHands: 4,
  resplitAces: true,
  surrender: true,
  holeCard: false,
  blackjackPays: '6:5',
  sideBets: { pairs: { suited: 25, coloured: 12, mixed: 6 } },
};
