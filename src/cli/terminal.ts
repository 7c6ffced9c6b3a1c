export interface Terminal {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

export function canRedraw({ isTTY }: Terminal, env = process.env): boolean {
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
