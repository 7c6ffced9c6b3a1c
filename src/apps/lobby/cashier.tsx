import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Translator } from '../../client/i18n/translator.ts';
import { asFailure, deposit, fetchBalance, type Account, type Failure } from './api.ts';
import { randomId } from './visitor.ts';

/** What the cashier offers, in minimum bets. */
const AMOUNTS = [20, 100, 500];

/** Long enough to read, and for the second half of a double click to land on the dialog and not behind it. */
const CONFIRMATION_MS = 1200;

export interface DemoWallet {
  readonly balance: number | undefined;
  /** Why the balance is not known. */
  readonly failure: Failure | undefined;
  readonly refresh: () => void;
  /** For the balance that the game shows. */
  readonly show: (balance: number) => void;
  readonly deposit: (amount: number, id: string) => Promise<void>;
}

/** The demo balance. It is fetched only while `watched`: at a table, the server knows a result before the player. */
export function useDemoWallet(account: Account, watched: boolean): DemoWallet {
  const { table, currency } = account;
  const [known, setKnown] = useState<{ currency: string; balance?: number; failure?: Failure }>();
  /** Counts what has been heard or asked, so that a slow answer cannot replace a newer balance. */
  const news = useRef(0);

  function show(balance: number): void {
    news.current++;
    setKnown({ currency, balance });
  }
  function refresh(): void {
    if (document.hidden) return;
    const asked = ++news.current;
    fetchBalance(account).then(
      (balance) => asked === news.current && show(balance),
      (error: unknown) => asked === news.current && setKnown({ currency, failure: asFailure(error) }),
    );
  }
  useEffect(() => {
    if (!watched) return undefined;
    refresh();
    const watching = new AbortController();
    for (const type of ['focus', 'visibilitychange', 'online'])
      addEventListener(type, refresh, { signal: watching.signal });
    return () => watching.abort();
  }, [watched, table, currency]);

  const { balance, failure } =
    known?.currency === currency ? known : { balance: undefined, failure: undefined };
  return {
    balance,
    failure,
    refresh,
    show,
    deposit: (amount, id) => deposit(account, amount, id).then(show),
  };
}

interface BalanceProps {
  readonly label: string;
  readonly balance: number | undefined;
  readonly format: (amount: number) => string;
}

export function Balance({ label, balance, format }: BalanceProps): VNode {
  return (
    <p class="wallet">
      <span>{label}</span>
      <strong data-balance={balance} translate={false}>
        {balance === undefined ? '–' : format(balance)}
      </strong>
    </p>
  );
}

interface DialogProps {
  readonly translator: Translator;
  readonly onClose: () => void;
  /** Closes it, after a moment. */
  readonly done?: boolean;
  readonly children: ComponentChildren;
}

export function CashierDialog({ translator: { t }, onClose, done, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    const timer = done ? setTimeout(close, CONFIRMATION_MS) : undefined;
    return () => clearTimeout(timer);
  }, [done]);
  return (
    <dialog ref={dialog} aria-labelledby="cashier" onClose={onClose}>
      {/* The focus starts here, so that a key that is still held deposits nothing. */}
      <h2 id="cashier" tabIndex={-1} autofocus>
        {t('term.cashier')}
      </h2>
      {children}
      <button type="button" onClick={close}>
        {t('controls.close')}
      </button>
    </dialog>
  );
}

interface CashierProps extends Pick<DialogProps, 'translator' | 'onClose'> {
  readonly wallet: DemoWallet;
  readonly minimumBet: number;
  readonly format: (amount: number) => string;
  readonly onDeposited?: () => void;
}

/** One visit adds an amount once, however often it is pressed and whether or not an answer was lost. */
export function Cashier({
  translator,
  wallet,
  minimumBet,
  format,
  onDeposited,
  onClose,
}: CashierProps): VNode {
  const { t } = translator;
  const [visit] = useState(randomId);
  const [sending, setSending] = useState(false);
  const [added, setAdded] = useState<number>();
  const [failure, setFailure] = useState<Failure>();
  const locked = sending || added !== undefined;

  async function add(amount: number): Promise<void> {
    if (locked) return;
    setSending(true);
    setFailure(undefined);
    try {
      await wallet.deposit(amount, `${visit}-${amount}`);
      setAdded(amount);
      onDeposited?.();
    } catch (error) {
      setFailure(asFailure(error));
    } finally {
      setSending(false);
    }
  }

  return (
    <CashierDialog translator={translator} onClose={onClose} done={added !== undefined}>
      <p class="total">
        <span>{t('term.balance')}</span>
        <strong translate={false}>{wallet.balance === undefined ? '–' : format(wallet.balance)}</strong>
      </p>
      <p class="note">{t('lobby.cashierNote')}</p>
      <div class="amounts">
        {AMOUNTS.map((bets) => bets * minimumBet).map((amount) => (
          <button
            type="button"
            class="gold"
            data-deposit={amount}
            aria-disabled={locked}
            onClick={() => void add(amount)}
          >
            + {format(amount)}
          </button>
        ))}
      </div>
      <div class="outcome">
        <p role="status">{added !== undefined && t('lobby.added', { amount: format(added) })}</p>
        <p role="alert">{failure && t(failure.key)}</p>
      </div>
    </CashierDialog>
  );
}
