// How commands word their figures and write to a terminal.
import { fullRules, shortRules, type FullRules, type Rules } from '../engine/rules.ts';
import { paytablesOf, type SideBetKind } from '../engine/side-bets.ts';

export function percent(fraction: number, digits = 4): string {
  return `${(100 * fraction).toFixed(digits)}%`;
}

export function grouped(count: number): string {
  return Math.round(count).toLocaleString('en');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export const SIDE_BET_NAMES: Readonly<Record<SideBetKind, string>> = { pairs: 'Pairs', poker: 'Poker hand' };

const RULE_PHRASES: Readonly<Record<keyof Rules, (rules: FullRules) => string>> = {
  decks: ({ decks }) => counted(decks, 'deck'),
  dealerHitsSoft17: ({ dealerHitsSoft17 }) => `dealer ${dealerHitsSoft17 ? 'hits' : 'stands on'} soft 17`,
  doubleAfterSplit: ({ doubleAfterSplit }) => `${doubleAfterSplit ? '' : 'no '}double after split`,
  boxes: ({ boxes }) => counted(boxes, 'box', 'boxes'),
  doubleOn: ({ doubleOn }) => `double on ${doubleOn.replace('-', ' to ')}`,
  splitHands: ({ splitHands }) => `split to ${splitHands} hands`,
  resplitAces: () => 'resplit aces',
  surrender: () => 'late surrender',
  holeCard: () => 'no hole card',
  blackjackPays: ({ blackjackPays }) => `blackjack pays ${blackjackPays.replace(':', ' to ')}`,
  sideBets: (rules) =>
    paytablesOf(rules)
      .map(({ kind, lines }) => `${SIDE_BET_NAMES[kind]} pays ${lines.map(({ odds }) => odds).join('/')}`)
      .join(', '),
};

/** Names an optional rule only where it differs from its default. */
export function describeRules(rules: Rules): string {
  const named = Object.keys(shortRules(rules)) as (keyof Rules)[];
  return named
    .map((name) => RULE_PHRASES[name](fullRules(rules)))
    .filter(Boolean)
    .join(', ');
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
