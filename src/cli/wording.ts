import type { Rules } from '../engine/rules.ts';

export function percent(fraction: number, digits = 4): string {
  return `${(100 * fraction).toFixed(digits)}%`;
}

export function grouped(count: number): string {
  return Math.round(count).toLocaleString('en');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function describeRules({ decks, dealerHitsSoft17, doubleAfterSplit }: Rules): string {
  const dealer = dealerHitsSoft17 ? 'hits' : 'stands on';
  return `${decks} decks, dealer ${dealer} soft 17, ${doubleAfterSplit ? '' : 'no '}double after split`;
}

/** Lines of a name, a figure and what the figure means, in columns. */
export function figures(rows: readonly (readonly [string, string, string])[]): string[] {
  const width = (column: 0 | 1): number => Math.max(...rows.map((row) => row[column].length));
  return rows.map(
    ([name, figure, note]) => `${name.padEnd(width(0))}  ${figure.padStart(width(1))}  ${note}`,
  );
}
