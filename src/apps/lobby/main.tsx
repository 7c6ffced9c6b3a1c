import '@fontsource/barlow-semi-condensed/latin-500.css';
import '@fontsource/barlow-semi-condensed/latin-700.css';
import '@fontsource/playfair-display/latin-700.css';
import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameEvent } from '../../embed/index.ts';
import { deposit, loadTables, type Tables } from './api.ts';
import { Cashier, formatMoney } from './cashier.tsx';
import { optionsFor, resolveChoices, snippetFor, type Choices } from './choices.ts';
import { addLogEntry, CommandButtons, EventLog, Snippet, TablePicker, type LogEntry } from './panels.tsx';
import { DeviceFrame, useGame } from './game-frame.tsx';
import './lobby.css';

/** A casino's page, small enough to read. It has only what any operator has: the module and the routes. */
function Lobby({ tables }: { readonly tables: Tables }): VNode {
  const [choices, setChoices] = useState(() =>
    resolveChoices(tables, Object.fromEntries(new URLSearchParams(location.search))),
  );
  const [player] = useState(playerForThisTab);
  const [gameOpen, setGameOpen] = useState(true);
  const [errorMessage, setErrorMessage] = useState('');
  const [wallet, setWallet] = useState<GameEvent<'ready'>>();
  const [cashierOpen, setCashierOpen] = useState(false);
  const [log, setLog] = useState<readonly LogEntry[]>([]);

  function onEvent(event: GameEvent): void {
    setLog((entries) => addLogEntry(entries, event));
    if (event.type === 'ready') setWallet(event);
    if (event.type === 'balanceChanged') setWallet((known) => known && { ...known, balance: event.balance });
    if (event.type === 'cashier') setCashierOpen(true);
    if (event.type === 'exit') setGameOpen(false);
  }
  function onFailure(error: unknown): void {
    setErrorMessage(error instanceof Error ? error.message : String(error));
    setGameOpen(false);
  }
  const [screen, game] = useGame({ choices, player, gameOpen, onEvent, onFailure });

  function choose(change: Partial<Choices>): void {
    // Another table brings its own currency.
    const currency = 'table' in change ? '' : choices.currency;
    const next = resolveChoices(tables, { ...choices, currency, ...change });
    history.replaceState(history.state, '', `?${new URLSearchParams(next).toString()}`);
    setChoices(next);
    setErrorMessage('');
    setGameOpen(true);
  }
  async function makeDeposit(amount: number): Promise<void> {
    await deposit(player, choices.currency, amount);
    game?.refreshBalance();
  }

  return (
    <>
      <header>
        <h1>
          <svg viewBox="-50 -50 100 100" aria-hidden="true">
            <path d="M0-50 36 0 0 50-36 0Z" />
          </svg>
          Demo Casino
        </h1>
        <p class="wallet">
          <span>{choices.mode === 'real' ? 'Demo money' : 'Play money'}</span>
          <strong data-balance={game && wallet?.balance}>
            {game && wallet ? formatMoney(wallet.balance, wallet.currency, wallet.decimals) : '–'}
          </strong>
        </p>
        <button type="button" class="gold" onClick={() => setCashierOpen(true)}>
          Cashier
        </button>
      </header>
      <main>
        <DeviceFrame device={choices.device} screen={screen}>
          {!gameOpen && (
            <div class="away">
              <p role="status">{errorMessage || 'You have left the table.'}</p>
              <button type="button" class="gold" onClick={() => choose({})}>
                Open the game
              </button>
            </div>
          )}
        </DeviceFrame>
        <TablePicker options={optionsFor(tables, choices.table)} choices={choices} onChoose={choose} />
        <CommandButtons
          game={game}
          lang={choices.lang}
          onLanguage={(lang) => choose({ lang })}
          onDestroy={() => setGameOpen(false)}
        />
        <EventLog entries={log} />
        <Snippet code={snippetFor(choices)} />
      </main>
      {cashierOpen && (
        <Cashier
          table={tables.get(choices.table)}
          choices={choices}
          onDeposit={makeDeposit}
          onSwitchToReal={() => choose({ mode: 'real' })}
          onClose={() => setCashierOpen(false)}
        />
      )}
    </>
  );
}

/** Kept with the tab's history, so that a reload finds the same money. */
function playerForThisTab(): string {
  const known: unknown = history.state;
  const player =
    typeof known === 'string' ? known : `guest-${crypto.getRandomValues(new Uint32Array(2)).join('')}`;
  history.replaceState(player, '');
  return player;
}

loadTables().then(
  (tables) => render(<Lobby tables={tables} />, document.body),
  (error: unknown) => render(<p role="alert">The lobby cannot open. {String(error)}</p>, document.body),
);
