import { exactDecimal } from '../../config/currency.ts';
import type { Table } from '../../config/table.ts';
import { bidiIsolate, directionOf } from '../../locale/language.ts';

type Format = (amount: number) => string;
/** A report's sums may exceed 2^53. */
type SumFormat = (amount: number | bigint) => string;

export interface MoneyFormats {
  /** With the currency and all its decimals: €1,250.00. */
  readonly money: SumFormat;
  /** With the currency, and no decimals where they are all zero: €500. */
  readonly shortMoney: Format;
  /** The same without the currency, for the felt: 1,250. */
  readonly figure: Format;
  /** With a sign, with and without the currency: +€1.20. */
  readonly gain: Format;
  readonly gainFigure: Format;
  /** As short as it can be while still exact, for a chip's face: 2.5K. */
  readonly chipFigure: Format;
}

export function moneyFormats(locale: string, { code, decimals }: Table['currency']): MoneyFormats {
  const unit = 10 ** decimals;
  // Intl refuses a code such as USDT, so a stand-in gives the pattern and the code takes its place.
  const known = /^[A-Z]{3}$/.test(code);
  const currency: Intl.NumberFormatOptions = known
    ? { style: 'currency', currency: code }
    : { style: 'currency', currency: 'XTS', currencyDisplay: 'code' };
  // From right to left, the sign of US$ would move to the other side of its letters.
  const symbol = directionOf(locale) === 'rtl' ? bidiIsolate : String;

  function formatter(options: Intl.NumberFormatOptions, fewest: number, most = fewest): SumFormat {
    let format: Intl.NumberFormat | undefined;
    return (amount) => {
      format ??= new Intl.NumberFormat(locale, {
        ...options,
        minimumFractionDigits: fewest,
        maximumFractionDigits: most,
      });
      return format
        .formatToParts(exactDecimal(amount, decimals))
        .map(({ type, value }) => (type === 'currency' ? symbol(known ? value : code) : value))
        .join('');
    };
  }

  const money = formatter(currency, decimals);
  const wholeMoney = formatter(currency, 0);
  const fraction = formatter({}, Math.min(decimals, 2), decimals);
  const whole = formatter({}, 0);
  const compact = formatter({ notation: 'compact' }, 0, 20);
  const figure = (amount: number): string => (amount % unit === 0 ? whole : fraction)(amount);
  function chipFigure(amount: number): string {
    if (amount < 1000 * unit || amount % (100 * unit) !== 0) return figure(amount);
    const short = compact(amount);
    // German and Italian have no short form below a million, and 250.000 is too small to read on a chip.
    return amount < 10_000 * unit || /\p{L}/u.test(short)
      ? short
      : `${(amount / unit / 1000).toLocaleString(locale)}K`;
  }
  return {
    money,
    shortMoney: (amount) => (amount % unit === 0 ? wholeMoney : money)(amount),
    figure,
    gain: formatter({ ...currency, signDisplay: 'exceptZero' }, decimals),
    gainFigure: formatter({ signDisplay: 'exceptZero' }, decimals),
    chipFigure,
  };
}
