import type { Table } from '../../config/table.ts';
import { rulesOfTitle, TITLE_NAMES } from '../../config/titles.ts';
import { boxesOf, rulesKey, type Rules } from '../../engine/rules.ts';

export type ShownTable = Table & {
  /** It stands for the table of a past round, whose record does not hold its limits. */
  readonly limitsUnknown?: true;
};

export function isSameTable(one: Table, other: Table): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Whether a round dealt at one table has all its boxes and side bets at the other. */
export function hasSameSpots(...tables: [Table, Table]): boolean {
  const [one, other] = tables.map(({ rules }) => JSON.stringify([boxesOf(rules), rules.sideBets]));
  return one === other;
}

/** The table to draw a past round at. A record holds only its rules, so its title is the one that has them. */
export function tableUnder(table: Table, rules: Rules): ShownTable {
  const key = rulesKey(rules);
  if (key === rulesKey(table.rules)) return table;
  const game = TITLE_NAMES.find((title) => rulesKey(rulesOfTitle(title)) === key);
  return { ...table, rules, game, name: undefined, limitsUnknown: true };
}
