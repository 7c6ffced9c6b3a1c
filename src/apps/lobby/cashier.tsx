import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { exactDecimal } from '../../config/currency.ts';
import type { TableConfig } from '../../config/table.ts';
import type { Choices } from './choices.ts';

interface CashierProps {
  readonly table: TableConfig | undefined;
  readonly choices: Choices;
  readonly onDeposit: (amount: number) => Promise<void>;
  readonly onSwitchToReal: () => void;
  readonly onClose: () => void;
}

/** The casino's own way to write an amount, with the currency's code: 1,000.00 EUR. */
export function formatMoney(amount: number, currency: string, decimals: number): string {
  const format = new Intl.NumberFormat('en', { minimumFractionDigits: decimals });
  return `${format.format(exactDecimal(amount, decimals))} ${currency}`;
}

export function Cashier({ table, choices, onDeposit, onSwitchToReal, onClose }: CashierProps): VNode {
  const { mode, currency } = choices;
  const dialog = useRef<HTMLDialogElement>(null);
  const [errorMessage, setErrorMessage] = useState('');
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  const { min = 0, decimals = 0 } = table?.currencies[currency] ?? {};
  const pay = (amount: number): void =>
    void onDeposit(amount).then(close, (error: unknown) => setErrorMessage((error as Error).message));
  return (
    <dialog ref={dialog} aria-labelledby="cashier" onClose={onClose}>
      <h2 id="cashier">Cashier</h2>
      <p>
        {mode === 'real'
          ? 'This adds demo money to your wallet on the server, and then tells the game to refresh its balance.'
          : 'Play money lives inside the game. The cashier tops up the demo wallet, which real mode plays on.'}
      </p>
      <div class="amounts">
        {mode === 'real' ? (
          [20 * min, 100 * min, 500 * min].map((amount) => (
            <button type="button" class="gold" data-deposit={amount} onClick={() => pay(amount)}>
              + {formatMoney(amount, currency, decimals)}
            </button>
          ))
        ) : (
          <button type="button" class="gold" onClick={onSwitchToReal}>
            Switch to real mode
          </button>
        )}
      </div>
      <p role="alert">{errorMessage}</p>
      <button type="button" onClick={close}>
        Close
      </button>
    </dialog>
  );
}
