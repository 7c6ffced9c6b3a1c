import { canRedraw, type Terminal } from './terminal.ts';
import { counted } from './wording.ts';

const BAR_WIDTH = 30;
const CLEAR_LINE = '\r\x1b[K';

/** A bar that is wiped at the end; in a log, a line for each tenth. */
export function progressOn(terminal: Terminal, rounds: number): (played: number) => void {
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
