// How commands word their figures and write to a terminal.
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
export function figureTable(rows: readonly (readonly [string, string, string])[]): string[] {
  const width = (column: 0 | 1): number => Math.max(...rows.map((row) => row[column].length));
  return rows.map(
    ([name, figure, note]) => `${name.padEnd(width(0))}  ${figure.padStart(width(1))}  ${note}`,
  );
}

interface Terminal {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

function canRedraw({ isTTY }: Terminal, env = process.env): boolean {
  return isTTY === true && env.TERM !== 'dumb';
}

/** FORCE_COLOR wins over NO_COLOR, as it does in Node itself. */
export function showsColour(terminal: Terminal, env = process.env): boolean {
  if (env.FORCE_COLOR !== undefined) return !['0', 'false'].includes(env.FORCE_COLOR);
  return canRedraw(terminal, env) && !env.NO_COLOR;
}

/** One line of text from outside, which must not be able to redraw the terminal or forge another line. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

const BAR_WIDTH = 30;
const CLEAR_LINE = '\r\x1b[K';

/** A bar that is wiped at the end; in a log, a line for each tenth. */
export function progressBar(terminal: Terminal, rounds: number): (played: number) => void {
  const redraws = canRedraw(terminal);
  const steps = redraws ? 1000 : 10;
  let shown = 0;
  return (played) => {
    const step = Math.floor((steps * played) / rounds);
    if (step === shown) return;
    shown = step;
    const text = `${((100 * step) / steps).toFixed(redraws ? 1 : 0)}% of ${counted(rounds, 'round')}`;
    if (!redraws) terminal.write(`${text}\n`);
    else if (played === rounds) terminal.write(CLEAR_LINE);
    else terminal.write(CLEAR_LINE + withinLine(`${bar(played / rounds)} ${text}`, terminal));
  };
}

function bar(fraction: number): string {
  return '█'.repeat(Math.floor(BAR_WIDTH * fraction)).padEnd(BAR_WIDTH, '░');
}

/** A line that wraps cannot be redrawn. A terminal that does not know its width gives 0. */
function withinLine(text: string, { columns }: Terminal): string {
  return columns ? text.slice(0, columns - 1) : text;
}
