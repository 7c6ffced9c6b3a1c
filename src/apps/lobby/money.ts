export interface Purse {
  readonly balance: number;
  readonly currency: string;
  readonly decimals: number;
}

/** Whole numbers only: dividing would round a large amount. */
export function moneyText(amount: number, { currency, decimals }: Omit<Purse, 'balance'>): string {
  const unit = 10n ** BigInt(decimals);
  const fraction = decimals > 0 ? `.${String(BigInt(amount) % unit).padStart(decimals, '0')}` : '';
  return `${(BigInt(amount) / unit).toLocaleString('en')}${fraction} ${currency}`;
}
