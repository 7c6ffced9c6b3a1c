// Reads what a player types. A phone's keypad often has the other region's separator, so both are taken.

/** Digits in groups of three, or of two before the last three as in India, parted by one kind of mark. */
const GROUPED = /^[1-9]\d{0,2}([ '.,])(?:\d{2,3}\1)*\d{3}$/;

/** `1.000` is one in London and a thousand in Berlin. */
const EITHER_WAY = /^[1-9]\d{0,2}([.,])\d{3}$/;

export type TypedAmount =
  | { readonly amount: number }
  /** The player must pick one of these, even if there is only one. There are none if the text is no amount. */
  | { readonly readings: readonly number[] };

/** In minor units. A mark that may part thousands is never taken to do so unasked. */
export function readAmount(typed: string, locale: string, decimals: number): TypedAmount {
  const text = inWesternDigits(typed);
  const withFraction = readWithFraction(text, decimals);
  const whole = minorUnits(text, '', decimals);
  const mark = EITHER_WAY.exec(text)?.[1];
  const isRegionsFraction = mark === decimalMark(locale) && (decimals >= 3 || withFraction === undefined);
  if (mark && !isRegionsFraction)
    return { readings: [withFraction, whole].filter((amount) => amount !== undefined) };
  const amount = mark ? withFraction : (whole ?? withFraction);
  return amount === undefined ? { readings: [] } : { amount };
}

export function readWholeNumber(typed: string): number | undefined {
  const text = inWesternDigits(typed);
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

/** With no groups and no needless zeros, which `readAmount` takes without a question. */
export function plainAmount(amount: number, locale: string, decimals: number): string {
  const digits = String(amount).padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return digits.slice(0, point) + (fraction && decimalMark(locale) + fraction.padEnd(2, '0'));
}

function readWithFraction(text: string, decimals: number): number | undefined {
  const [, whole = '', mark = '', fraction = ''] = /^(.*)([.,])(\d*)$/.exec(text) ?? [];
  if (whole.includes(mark) || whole + fraction === '') return undefined;
  return minorUnits(whole || '0', fraction.replace(/0+$/, ''), decimals);
}

function minorUnits(whole: string, fraction: string, decimals: number): number | undefined {
  if (fraction.length > decimals || !(/^\d+$/.test(whole) || GROUPED.test(whole))) return undefined;
  const amount = Number(whole.replace(/\D/g, '') + fraction.padEnd(decimals, '0'));
  return Number.isSafeInteger(amount) ? amount : undefined;
}

function decimalMark(locale: string): string {
  return (1.5).toLocaleString(locale).includes(',') ? ',' : '.';
}

function inWesternDigits(typed: string): string {
  return (
    typed
      .normalize('NFKC')
      // Arabic and Persian digits each start at a multiple of 16.
      .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
      .replace(/\u066b/g, '.')
      .replace(/\u060c/g, ',')
      .replace(/[\u066c’]/g, "'")
      .replace(/\p{Cf}/gu, '')
      .trim()
  );
}
