import { action, box, card, felt, game, line, odds, outcome, term } from '../../../locales/en.json';
import { moneyFormats, type MoneyFormats } from '../../client/i18n/money.ts';
import { createTranslator } from '../../client/i18n/translator.ts';
import { TITLE_NAMES, type Title } from '../../config/titles.ts';
import type { Currency, Sum } from '../../server/console/api.ts';

const LOCALE = 'en-GB';

/** The game's own names for cards, boxes and results, so that staff and players use the same words. */
export const english = await createTranslator(
  'en',
  { action, box, card, felt, game, line, odds, outcome, term },
  { code: 'XXX', decimals: 0 },
);

const formats = new Map<string, MoneyFormats>();

/** Where the currency's decimals are unknown, the amount stays in minor units. */
export function money(amount: number | Sum, { currency, decimals }: Currency): string {
  if (decimals === null) return `${BigInt(amount).toLocaleString(LOCALE)} minor units of ${currency}`;
  const key = `${currency} ${decimals}`;
  const format = formats.get(key) ?? moneyFormats(LOCALE, { code: currency, decimals });
  formats.set(key, format);
  return format.money(BigInt(amount)).replace('-', '−');
}

export function percent(fraction: number | null, digits = 2): string {
  const options = { style: 'percent', minimumFractionDigits: digits, maximumFractionDigits: digits } as const;
  return fraction?.toLocaleString(LOCALE, options) ?? '—';
}

export const whole = (count: number): string => count.toLocaleString(LOCALE);

export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function titleOf(name: string | null | undefined): Title | undefined {
  return TITLE_NAMES.find((title) => title === name);
}

export function gameName(name: string | null | undefined): string {
  const title = titleOf(name);
  return title ? english.t(`game.${title}`) : (name ?? '—');
}

export const shortId = (id: string): string => id.slice(0, 8);

/** A configured operator's wallet is named http:ID. */
export const walletName = (wallet: string): string => wallet.replace(/^http:/, '');

/** A player whom no operator launched goes by the wallet. */
export function operatorName({ operator = '', wallet }: { operator?: string; wallet: string }): string {
  return operator || walletName(wallet);
}
