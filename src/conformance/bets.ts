// The bets that the check makes, at any table.
import type { Limits } from '../config/currency.ts';
import type { Table } from '../config/table.ts';
import { betUnit } from '../engine/bets.ts';
import { boxesOf, type Rules } from '../engine/rules.ts';
import { paytablesOf, sideBetsField } from '../engine/side-bets.ts';
import { costOfDeal, type NewBets } from '../engine/stakes.ts';
import type { Session } from '../protocol/replies.ts';
import { limitReached, lossLeft } from '../protocol/session-limits.ts';
import { CheckStopped } from './findings.ts';

export function minimumBet({ rules, limits }: Table): number {
  const unit = betUnit(rules);
  return unit * Math.max(1, Math.ceil(limits.min / unit));
}

export function sideLimitsAt({ limits, sideLimits = limits }: Table): Limits {
  return { min: Math.max(1, sideLimits.min), max: sideLimits.max };
}

/** These amounts on the first boxes, as far as there are boxes, and 0 on the rest. */
export function onBoxes(rules: Rules, amounts: readonly number[]): number[] {
  return Array.from({ length: boxesOf(rules) }, (_, box) => amounts[box] ?? 0);
}

export function maximumBet({ rules, limits }: Table): number {
  return betUnit(rules) * Math.floor(limits.max / betUnit(rules));
}

/** The most on every box and side bet. */
export function largestDeal(table: Table): NewBets {
  const { rules } = table;
  const everywhere = (amount: number): number[] => new Array<number>(boxesOf(rules)).fill(amount);
  const sideBets = paytablesOf(rules).map(({ kind }) => [kind, everywhere(sideLimitsAt(table).max)] as const);
  return { bets: everywhere(maximumBet(table)), sideBets: rules.sideBets && Object.fromEntries(sideBets) };
}

/** The least bets, on other boxes and side bets from one deal to the next. */
export function betsOfDeal({ table, balance, sessionLimits }: Session, dealt: number): NewBets {
  const { rules } = table;
  const least = minimumBet(table);
  if (balance < least)
    throw new CheckStopped(`The balance is ${balance}, and a bet takes ${least}. Add money to the account.`);
  const left = sessionLimits ? lossLeft(sessionLimits) : Infinity;
  if (left < least || (sessionLimits && limitReached(sessionLimits, table.limits.min)))
    throw new CheckStopped(
      'The account has reached a session limit. Use another, or wait until its limits lapse.',
    );
  const boxes = boxesOf(rules);
  const bets = Array.from({ length: boxes }, (_, box) => {
    const layouts = [true, box % 2 === 0, true, box === Math.floor(boxes / 2)];
    return layouts[dealt % layouts.length] ? least : 0;
  });
  const { min, max } = sideLimitsAt(table);
  const sideBets = paytablesOf(rules).flatMap(({ kind }, index) =>
    bets.flatMap((bet, box) => {
      const layouts = [true, true, box % 2 === index, index === 1, false];
      // No two stakes are alike, so that one which is taken for another shows.
      const stake = Math.min(min + 2 * box + index, max);
      return bet > 0 && layouts[dealt % layouts.length] ? { box, kind, stake } : [];
    }),
  );
  const opening = { bets, ...sideBetsField(sideBets, boxes) };
  return costOfDeal(opening) > Math.min(balance, left) ? { bets: onBoxes(rules, [least]) } : opening;
}
