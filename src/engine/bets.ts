// Which opening bets a set of rules can pay exactly.
import { blackjackOdds, boxesOf, INSURANCE_ODDS, splitHandsOf, type Rules } from './rules.ts';
import { listSideBets, paytablesOf, SIDE_BET_KINDS, type SideBets } from './side-bets.ts';

/** No rules take a larger bet. */
export const MAX_BET = 100_000_000_000_000;

/** A main bet is a multiple of this, so that half of it and a blackjack's winnings are whole. */
export function betUnit(rules: Rules): number {
  const { to } = blackjackOdds(rules);
  return to % 2 === 0 ? to : 2 * to;
}

/** No round returns more: every box insured, split to the limit and doubled, and the best line of each side bet. */
export function largestReturn(rules: Rules, bet: number, sideBet: number): number {
  const hands = splitHandsOf(rules) * 2 * 2 * bet;
  const insurance = (bet / 2) * (1 + INSURANCE_ODDS.pays / INSURANCE_ODDS.to);
  const sideBets = rules.sideBets ? sideBet * largestSideReturn(rules) : 0;
  return boxesOf(rules) * (hands + insurance + sideBets);
}

function largestSideReturn(rules: Rules): number {
  return paytablesOf(rules).reduce(
    (sum, { lines }) => sum + 1 + Math.max(...lines.map(({ odds }) => odds)),
    0,
  );
}

/** Up to this stake on every spot, the largest return is an exact integer, and leaves as much room for a balance. */
export function largestBet(rules: Rules): number {
  return Math.min(MAX_BET, Math.floor(Number.MAX_SAFE_INTEGER / 2 / largestReturn(rules, 1, 1)));
}

export function faultInBets(rules: Rules, bets: readonly number[], sideBets?: SideBets): string | undefined {
  const boxes = boxesOf(rules);
  if (bets.length !== boxes) return `bets must be ${listOfAmounts(boxes)}.`;
  const unit = betUnit(rules);
  const most = largestBet(rules);
  let hasBet = false;
  for (let box = 0; box < boxes; box++) {
    const bet = bets[box] ?? NaN;
    if (bet === 0) continue;
    if (!(bet > 0 && bet <= most && bet % unit === 0)) {
      const kind = unit === 2 ? 'an even whole number' : `a multiple of ${unit}`;
      return `The bet on box ${box} is ${String(bets[box])}. It must be ${kind} from 0 to ${most}.`;
    }
    hasBet = true;
  }
  if (!hasBet) return 'There is no bet: at least one box must hold more than 0.';
  return sideBets && faultInSideBets(rules, bets, sideBets, most);
}

function faultInSideBets(
  rules: Rules,
  bets: readonly number[],
  sideBets: SideBets,
  most: number,
): string | undefined {
  for (const [name, stakes] of Object.entries<readonly number[] | undefined>(sideBets)) {
    if (!SIDE_BET_KINDS.some((kind) => kind === name)) return `There is no side bet named "${name}".`;
    if (stakes && stakes.length !== bets.length)
      return `sideBets.${name} must be ${listOfAmounts(bets.length)}.`;
  }
  for (const { box, kind, stake } of listSideBets(sideBets)) {
    const bet = `The ${kind} bet on box ${box}`;
    if (!rules.sideBets?.[kind])
      return `This table has no ${kind} side bet: its rules give no paytable for it.`;
    if (!(Number.isInteger(stake) && stake > 0 && stake <= most)) {
      return `${bet} is ${stake}. It must be a whole number from 0 to ${most}.`;
    }
    if (!bets[box]) return `${bet} needs a main bet on that box.`;
  }
  return undefined;
}

export function listOfAmounts(boxes: number): string {
  return boxes === 1 ? 'a list of 1 amount' : `a list of ${boxes} amounts, with 0 for an empty box`;
}
