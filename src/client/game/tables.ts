import type { Table } from '../../config/table.ts';
import { titleWith } from '../../config/titles.ts';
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

/** The table to draw a past round at. */
export function tableUnder(table: Table, rules: Rules): ShownTable {
  if (rulesKey(rules) === rulesKey(table.rules)) return table;
  return { ...table, rules, game: titleWith(rules), name: undefined, limitsUnknown: true };
}
