import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TableConfig } from '../../config/table.ts';
import type { Choices } from './choices.ts';
import { moneyText } from './money.ts';

interface CashierProps {
  readonly table: TableConfig | undefined;
  readonly choices: Choices;
  readonly onTopUp: (amount: number) => Promise<void>;
  readonly onGoReal: () => void;
  readonly onClose: () => void;
}

export function Cashier({
  table,
  choices: { mode, currency },
  onTopUp,
  onGoReal,
  onClose,
}: CashierProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [fault, setFault] = useState('');
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  const { min = 0, decimals = 0 } = table?.currencies[currency] ?? {};
  const topUp = (amount: number): void =>
    void onTopUp(amount).then(close, (error: unknown) => setFault((error as Error).message));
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
          [20, 100, 500].map((bets) => (
            <button
              key={bets}
              type="button"
              class="gold"
              data-deposit={bets * min}
              onClick={() => topUp(bets * min)}
            >
              + {moneyText(bets * min, { currency, decimals })}
            </button>
          ))
        ) : (
          <button type="button" class="gold" onClick={onGoReal}>
            Switch to real mode
          </button>
        )}
      </div>
      <p role="alert">{fault}</p>
      <button type="button" onClick={close}>
        Close
      </button>
    </dialog>
  );
}
