import { FileError } from '../entry.ts';

type Formula = (n: number) => number;

/** C's operators, from the loosest binding to the tightest. */
const OPERATORS: readonly Readonly<Record<string, (a: number, b: number) => number | boolean>>[] = [
  { '||': (a, b) => a !== 0 || b !== 0 },
  { '&&': (a, b) => a !== 0 && b !== 0 },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b },
];

/** gettext's plural expression as a function from a count to a slot. It comes from outside, so it is never run as code. */
export function parseFormula(source: string): Formula {
  const tokens = (source.match(/\d+|[<>=!]=|&&|\|\||\S/g) ?? []).reverse();
  const take = (token: string): boolean => tokens.at(-1) === token && tokens.pop() === token;
  const fail = (): never => {
    throw new FileError(`Its Plural-Forms header cannot be read: "${source}". Copy the header of an export.`);
  };

  function choice(): Formula {
    const test = binary(0);
    if (!take('?')) return test;
    const yes = choice();
    const no = take(':') ? choice() : fail();
    return (n) => (test(n) ? yes(n) : no(n));
  }

  function binary(level: number): Formula {
    const operators = OPERATORS[level];
    if (!operators) return operand();
    let formula = binary(level + 1);
    for (;;) {
      const apply = Object.entries(operators).find(([sign]) => take(sign))?.[1];
      if (!apply) return formula;
      const [left, right] = [formula, binary(level + 1)];
      formula = (n) => Number(apply(left(n), right(n)));
    }
  }

  function operand(): Formula {
    if (take('n')) return (n) => n;
    if (take('!')) {
      const negated = operand();
      return (n) => Number(!negated(n));
    }
    if (take('(')) {
      const inner = choice();
      return take(')') ? inner : fail();
    }
    const number = Number(tokens.pop());
    return Number.isInteger(number) ? () => number : fail();
  }

  const formula = choice();
  return tokens.length === 0 ? formula : fail();
}
