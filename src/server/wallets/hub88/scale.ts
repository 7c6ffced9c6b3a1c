import { MAX_BETS_RETURNED } from '../../../engine/rules.ts';
import type { ServerConfig } from '../../config.ts';

/** The protocol counts hundred-thousandths of a currency. */
const DECIMALS = 5;

function unitsInMinor(decimals: number): number {
  return 10 ** (DECIMALS - decimals);
}

export function toUnits(amount: number, decimals: number): number {
  const units = amount * unitsInMinor(decimals);
  if (decimals <= DECIMALS && Number.isSafeInteger(units)) return units;
  throw new RangeError(`The wallet's scale cannot hold ${amount} with ${decimals} decimals exactly`);
}

/** A balance is only shown, so it is rounded down to what can be staked, and a debt shows as nothing. */
export function balanceFrom(units: number, decimals: number): number {
  const minor = Number(BigInt(units) / BigInt(unitsInMinor(decimals)));
  return Math.min(Math.max(minor, 0), Number.MAX_SAFE_INTEGER);
}

/** The configured currencies in which some bet or win could not be sent exactly. */
export function faultsInScale({ tables }: ServerConfig): string[] {
  return Object.entries(tables).flatMap(([name, { currencies }]) =>
    Object.entries(currencies).flatMap(([code, { decimals, max }]) => {
      const field = `tables.${name}.currencies.${code}`;
      if (decimals > DECIMALS) {
        return `${field} has ${decimals} decimals, and the wallet's protocol holds ${DECIMALS}. Remove it, or use a smaller unit, such as mBTC for BTC.`;
      }
      const most = Math.floor(Number.MAX_SAFE_INTEGER / MAX_BETS_RETURNED / unitsInMinor(decimals));
      return max > most
        ? `${field}.max is ${max}, too large to send exactly. Lower it to ${most} or less.`
        : [];
    }),
  );
}
