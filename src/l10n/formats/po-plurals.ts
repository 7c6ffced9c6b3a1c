import { FileError } from '../entry.ts';
import { pluralFormsOf, type PluralForm } from '../units.ts';

const ENDS_IN_1 = 'n%10==1 && n%100!=11';
const ENDS_IN_2_TO_4 = 'n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)';
const MILLIONS = 'n!=0 && n%1000000==0';

/** Each gives the place of a count's form in CLDR's order. A language gets the one that agrees with Intl. */
const FORMULAS = [
  '0',
  'n != 1',
  'n > 1',
  `n==1 ? 0 : ${MILLIONS} ? 1 : 2`,
  `n<=1 ? 0 : ${MILLIONS} ? 1 : 2`,
  'n==1 ? 0 : n==0 || (n%100>=1 && n%100<=19) ? 1 : 2',
  `n==1 ? 0 : ${ENDS_IN_2_TO_4} ? 1 : 2`,
  `${ENDS_IN_1} ? 0 : ${ENDS_IN_2_TO_4} ? 1 : 2`,
  `${ENDS_IN_1} ? 0 : 1`,
  'n==1 ? 0 : n>=2 && n<=4 ? 1 : 3',
  `${ENDS_IN_1} ? 0 : n%10>=2 && (n%100<11 || n%100>19) ? 1 : 3`,
  `n%10==0 || (n%100>=11 && n%100<=19) ? 0 : ${ENDS_IN_1} ? 1 : 2`,
  'n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3',
  'n==1 ? 0 : n==2 ? 1 : 2',
  'n==0 ? 0 : n==1 ? 1 : 2',
  'n%10==4 || n%10==6 || n%10==9',
  'n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4',
  'n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>=3 && n<=19 ? 2 : 3',
  'n==1 ? 0 : n==2 ? 1 : n==0 || (n%100>=3 && n%100<=10) ? 2 : n%100>=11 && n%100<=19 ? 3 : 4',
  'n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5',
  'n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5',
];

export function pluralFormsHeader(language: string): string {
  const plurals = [...pluralFormsOf(language).values()];
  const fitting = FORMULAS.find((source) => {
    const slotOf = parseFormula(source);
    return plurals.every((numbers, slot) => numbers.every((number) => slotOf(number) === slot));
  });
  if (fitting) return `nplurals=${plurals.length}; plural=(${fitting});`;
  throw new FileError(`No gettext plural formula is known for ${language}. Use XLIFF or a spreadsheet.`);
}

/** The slot of each of the language's forms, found by trying its numbers on the file's own formula. */
export function slotsOf(header: string, language: string): { count: number; slots: Map<PluralForm, number> } {
  const count = Number(/nplurals\s*=\s*(\d+)/.exec(header)?.[1]);
  const slotOf = parseFormula(/\bplural\s*=([^;]*)/.exec(header)?.[1] ?? header);
  const plurals = [...pluralFormsOf(language)];
  const reached = plurals.flatMap(([, numbers]) => numbers.map(slotOf));
  if (!reached.every((slot) => slot >= 0 && slot < count)) {
    throw new FileError(`Its Plural-Forms header gives more forms than its nplurals: "${header}".`);
  }
  // A form for fractions alone, such as Polish "other", is in the slot that no whole number reaches.
  const spare = plurals.findIndex((_, slot) => slot < count && !reached.includes(slot));
  const slots = plurals.map(
    ([form, [number]]) => [form, number === undefined ? spare : slotOf(number)] as const,
  );
  return { count, slots: new Map(slots.filter(([, slot]) => slot >= 0)) };
}

/** Says which two forms a file cannot tell apart. gettext's usual formulas leave out the form for millions. */
export function sharedSlotFault(
  slots: ReadonlyMap<PluralForm, number>,
  language: string,
): string | undefined {
  const everyday = [...pluralFormsOf(language)]
    .filter(([, [number = Infinity]]) => number < 1e6)
    .map(([form]) => form);
  const [one, other] =
    everyday
      .map((form) => everyday.filter((each) => slots.get(each) === slots.get(form)))
      .find(({ length }) => length > 1) ?? [];
  if (!one || !other) return undefined;
  return `The Plural-Forms header has one slot for "${one}" and "${other}". Copy the header of an export, and fill in each form.`;
}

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
function parseFormula(source: string): Formula {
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
