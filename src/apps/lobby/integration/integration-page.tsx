import { ArrowLeft } from 'lucide';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { exactDecimal } from '../../../config/currency.ts';
import type { GameEvent } from '../../../embed/index.ts';
import { EVENTS } from '../../../embed/mount.ts';
import { Balance, Cashier, CashierDialog, useDemoWallet } from '../cashier.tsx';
import { Away, useGame } from '../game-frame.tsx';
import { addressOf, Link, Logo, type PageProps } from '../page.tsx';
import { changeAddress } from '../visitor.ts';
import { optionsFor, resolveChoices, snippetFor, type Choices } from './choices.ts';
import {
  addLogEntry,
  CommandButtons,
  DeviceFrame,
  EventLog,
  Snippet,
  TablePicker,
  type LogEntry,
} from './panels.tsx';
import './integration.css';

/** `link` is left to the module, which opens it. */
const LOGGED_EVENTS = EVENTS.filter((name) => name !== 'link');

/** Every option, event and command of the embedding module, for a developer. It is in English alone. */
export function IntegrationPage({ casino, player, translator, lang, ...props }: PageProps): VNode {
  const { t } = translator;
  const [requested, setRequested] = useState<Partial<Choices>>(() =>
    Object.fromEntries(new URLSearchParams(location.search)),
  );
  const choices = resolveChoices(casino, { ...requested, lang });
  const { mode, table, currency } = choices;
  const real = mode === 'real';
  const [gameOpen, setGameOpen] = useState(true);
  const [playMoney, setPlayMoney] = useState<number>();
  const [cashierOpen, setCashierOpen] = useState(false);
  const [log, setLog] = useState<readonly LogEntry[]>([]);

  function onEvent(event: GameEvent): void {
    setLog((entries) => addLogEntry(entries, event));
    if (event.type === 'ready' || event.type === 'balanceChanged')
      (real ? wallet.show : setPlayMoney)(event.balance);
    if (event.type === 'cashier') setCashierOpen(true);
    if (event.type === 'exit') setGameOpen(false);
  }
  const { screen, game, failure, retry } = useGame({
    choices,
    player,
    open: gameOpen,
    events: LOGGED_EVENTS,
    onEvent,
    onLanguage: props.onGameLanguage,
  });
  const wallet = useDemoWallet(
    { player, table, currency },
    real && (!gameOpen || failure?.key === 'lobby.expired'),
  );
  useEffect(() => setPlayMoney(undefined), [game]);

  function choose(change: Partial<Choices>): void {
    // Another table brings its own currency.
    const next = resolveChoices(casino, {
      ...choices,
      ...('table' in change && { currency: '' }),
      ...change,
    });
    changeAddress(next);
    setRequested(next);
    setGameOpen(true);
    retry();
    if (change.lang === undefined) return;
    props.onChooseLanguage(next.lang);
    game?.setLanguage(next.lang);
  }

  const { min = 0, decimals = 0 } = casino.tables.get(table)?.currencies[currency] ?? {};
  const number = new Intl.NumberFormat('en', { minimumFractionDigits: decimals });
  const format = (amount: number): string => `${number.format(exactDecimal(amount, decimals))} ${currency}`;
  const closeCashier = (): void => setCashierOpen(false);

  return (
    <div class="integration">
      <header class="masthead">
        <Link class="quiet back" href={addressOf({ lang })} onFollow={props.onFollow} icon={ArrowLeft}>
          {t('lobby.back')}
        </Link>
        <h1>
          <Logo name={t('lobby.name')} />
        </h1>
        <div class="account">
          <Balance
            label={real ? t('lobby.demo') : 'Play money'}
            balance={real ? wallet.balance : playMoney}
            format={format}
          />
          <button type="button" class="gold" onClick={() => setCashierOpen(true)}>
            {t('term.cashier')}
          </button>
        </div>
      </header>
      <main>
        <DeviceFrame device={choices.device} screen={screen}>
          {failure && (
            <Away
              message={t(failure.key)}
              details={failure.message}
              action={t('cover.retry')}
              onAction={retry}
            />
          )}
          {!gameOpen && (
            <Away
              role="status"
              message="You have left the table."
              action="Open the game"
              onAction={() => choose({})}
            />
          )}
        </DeviceFrame>
        <TablePicker options={optionsFor(casino, table)} choices={choices} onChoose={choose} />
        <CommandButtons
          game={game}
          lang={lang}
          onLanguage={(other) => choose({ lang: other })}
          onDestroy={() => setGameOpen(false)}
        />
        <EventLog entries={log} />
        <Snippet code={snippetFor(choices)} />
      </main>
      {cashierOpen && real && (
        <Cashier
          translator={translator}
          wallet={wallet}
          minimumBet={min}
          format={format}
          onDeposited={() => game?.refreshBalance()}
          onClose={closeCashier}
        />
      )}
      {cashierOpen && !real && (
        <CashierDialog translator={translator} onClose={closeCashier}>
          <p>
            Play money lives inside the game. The cashier tops up the demo wallet, which real mode plays on.
          </p>
          <button type="button" class="gold" onClick={() => choose({ mode: 'real' })}>
            Switch to real mode
          </button>
        </CashierDialog>
      )}
    </div>
  );
}
