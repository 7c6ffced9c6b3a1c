import * as v from 'valibot';
import { betUnit, largestBet, MAX_BET } from '../engine/bets.ts';
import type { Rules } from '../engine/rules.ts';
import { crossCheck, anyObject, mustBe, strictObject, wholeNumber } from '../validation/check.ts';

export const DEFAULT_AMOUNTS = { min: 100, max: 50000, funBalance: 100000 };
export const DEFAULT_CHIPS = [50, 100, 500, 1000, 2500, 5000, 10000, 50000];
export const DEFAULT_CURRENCIES = { EUR: {}, GBP: {}, RON: {}, USD: {} };
export const MAX_FUN_BALANCE = 1_000_000_000_000_000;

/** The least that chips of one value can put on a box without falling short of `min`. */
export function smallestBet(chips: readonly number[], min: number): number {
  return Math.min(...chips.map((chip) => Math.ceil(min / chip) * chip));
}

export function evenAmount(min: number): v.GenericSchema<number> {
  return v.pipe(anyAmount(min), v.multipleOf(2, mustBe('even, so that 3 to 2 and half a bet are exact')));
}

export function anyAmount(min: number): v.GenericSchema<number> {
  return wholeNumber(min, MAX_BET, 'a whole number of minor units');
}

const chipList = mustBe('a list of chip values, such as [100, 500]');

const CurrencySchema = v.pipe(
  strictObject({
    decimals: wholeNumber(0, 8),
    min: v.optional(evenAmount(2), DEFAULT_AMOUNTS.min),
    max: v.optional(evenAmount(2), DEFAULT_AMOUNTS.max),
    sideMin: v.optional(anyAmount(1)),
    sideMax: v.optional(anyAmount(1)),
    chips: v.optional(v.pipe(v.array(evenAmount(2), chipList), v.nonEmpty(chipList))),
    funBalance: v.optional(
      wholeNumber(2, MAX_FUN_BALANCE, 'a whole number of minor units'),
      DEFAULT_AMOUNTS.funBalance,
    ),
  }),
  v.transform(({ chips, ...currency }) => ({
    ...currency,
    chips: [...new Set(chips ?? DEFAULT_CHIPS.filter((chip) => chip <= currency.max))].sort((a, b) => a - b),
  })),
  crossCheck('min', ({ min, max }) => min > max && `is ${min}, above max (${max}). Lower min or raise max`),
  crossCheck('chips', ({ chips, min, max }) => {
    const tooLarge = chips.find((chip) => chip > max);
    if (tooLarge !== undefined) return `holds ${tooLarge}, above max (${max}). Remove it or raise max`;
    return (
      smallestBet(chips, min) > max &&
      `is [${chips.join(', ')}], which makes no bet from ${min} to ${max}. Give a list with ${min} in it`
    );
  }),
  crossCheck('sideMax', (currency) => {
    const { min, max } = sideLimitsOf(currency);
    const least = smallestBet(currency.chips, min);
    return (
      least > max &&
      `is ${max}, but the least side bet that sideMin and the chips allow is ${least}. Raise it`
    );
  }),
  crossCheck('funBalance', ({ funBalance, chips, min }) => {
    const least = smallestBet(chips, min);
    return funBalance < least && `is ${funBalance}, too little for one bet. Raise it to ${least} or more`;
  }),
);

interface Currency extends Limits {
  readonly sideMin?: number;
  readonly sideMax?: number;
  readonly chips: readonly number[];
}

export interface Limits {
  readonly min: number;
  readonly max: number;
}

/** Unless they are given, a side bet goes from the smallest chip to a tenth of the largest main bet. */
export function sideLimitsOf({ max, chips, sideMin = Math.min(...chips), sideMax }: Currency): Limits {
  return { min: sideMin, max: sideMax ?? Math.max(Math.floor(max / 10), smallestBet(chips, sideMin)) };
}

/** Why the rules could not pay a currency's bets exactly. */
export function faultInAmounts(code: string, currency: Currency, rules: Rules): string | undefined {
  const { min, max, chips } = currency;
  const unit = betUnit(rules);
  const amounts: [string, number][] = [
    ['a min', min],
    ['a max', max],
    ...chips.map((chip): [string, number] => ['a chip', chip]),
  ];
  const inexact = amounts.find(([, amount]) => amount % unit !== 0);
  if (inexact) {
    return `give ${code} ${inexact.join(' of ')}, on which a blackjack at ${rules.blackjackPays ?? ''} cannot be paid exactly. Make min, max and the chips multiples of ${unit}`;
  }
  const largest = Math.max(max, rules.sideBets ? sideLimitsOf(currency).max : 0);
  if (largest <= largestBet(rules)) return undefined;
  return `allow a bet of ${largest} in ${code}, which could win more than can be counted exactly. Keep max and sideMax to ${largestBet(rules)}`;
}

const codeMessage = mustBe('a code of 2 to 8 letters or digits, such as "EUR"');
export const CurrencyCodeSchema = v.pipe(
  v.string(codeMessage),
  v.regex(/^[A-Za-z][A-Za-z0-9]{1,7}$/, codeMessage),
);

/** The shipped currencies need no library. currency-defaults.ts fills in the others. */
function withKnownDecimals(currencies: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(currencies).map(([code, currency]) => [
      code,
      v.is(anyObject, currency)
        ? { decimals: Object.hasOwn(DEFAULT_CURRENCIES, code.toUpperCase()) ? 2 : undefined, ...currency }
        : currency,
    ]),
  );
}

export const CurrenciesSchema = v.pipe(
  anyObject,
  v.transform(withKnownDecimals),
  v.record(CurrencyCodeSchema, CurrencySchema),
  v.minEntries(1, 'must hold at least one currency, such as { "EUR": {} }'),
);

/** Minor units as a decimal. It moves the point in the digits themselves: dividing would round a large amount. */
export function exactDecimal(amount: number | bigint, decimals: number): `${number}` {
  const digits = String(amount)
    .replace('-', '')
    .padStart(decimals + 1, '0');
  const unsigned = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return `${amount < 0 ? '-' : ''}${unsigned}` as `${number}`;
}
