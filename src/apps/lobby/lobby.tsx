import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameEvent } from '../../embed/index.ts';
import { Cashier } from './cashier.tsx';
import { deposit, type Tables } from './casino.ts';
import { optionsAt, settle, snippetFor, type Choices } from './choices.ts';
import { Commands } from './commands.tsx';
import { Device } from './device.tsx';
import { EventLog, withEntry, type Entry } from './event-log.tsx';
import { moneyText, type Purse } from './money.ts';
import { Picker } from './picker.tsx';
import { Snippet } from './snippet.tsx';
import { useGame } from './use-game.ts';

/** A casino's page, small enough to read. It has only what any operator has: the module and the routes. */
export function Lobby({ tables }: { readonly tables: Tables }): VNode {
  const [choices, setChoices] = useState(() =>
    settle(tables, Object.fromEntries(new URLSearchParams(location.search))),
  );
  const [player] = useState(thisTabsPlayer);
  const [seated, setSeated] = useState(true);
  const [fault, setFault] = useState('');
  const [purse, setPurse] = useState<Purse>();
  const [atCashier, setAtCashier] = useState(false);
  const [log, setLog] = useState<readonly Entry[]>([]);

  function onEvent(event: GameEvent): void {
    setLog((entries) => withEntry(entries, event));
    if (event.type === 'ready') setPurse(event);
    if (event.type === 'balanceChanged') setPurse((known) => known && { ...known, balance: event.balance });
    if (event.type === 'cashier') setAtCashier(true);
    if (event.type === 'exit') setSeated(false);
  }
  function onFailure(error: unknown): void {
    setFault(error instanceof Error ? error.message : String(error));
    setSeated(false);
  }
  const { screen, game } = useGame({ choices, player, seated, onEvent, onFailure });

  function choose(change: Partial<Choices>): void {
    // Another table brings its own currency.
    const next = settle(tables, { ...choices, ...('table' in change && { currency: '' }), ...change });
    history.replaceState(history.state, '', `?${new URLSearchParams(next).toString()}`);
    setChoices(next);
    setFault('');
    setSeated(true);
  }
  async function topUp(amount: number): Promise<void> {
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
        <p class="purse">
          <span>{choices.mode === 'real' ? 'Demo money' : 'Play money'}</span>
          <strong data-balance={game && purse?.balance}>
            {game && purse ? moneyText(purse.balance, purse) : '–'}
          </strong>
        </p>
        <button type="button" class="gold" onClick={() => setAtCashier(true)}>
          Cashier
        </button>
      </header>
      <main>
        <Device device={choices.device} screen={screen}>
          {!seated && (
            <div class="away">
              <p role="status">{fault || 'You have left the table.'}</p>
              <button type="button" class="gold" onClick={() => choose({})}>
                Open the game
              </button>
            </div>
          )}
        </Device>
        <Picker options={optionsAt(tables, choices.table)} choices={choices} onChoose={choose} />
        <Commands
          game={game}
          lang={choices.lang}
          onLanguage={(lang) => choose({ lang })}
          onDestroy={() => setSeated(false)}
        />
        <EventLog entries={log} />
        <Snippet code={snippetFor(choices)} />
      </main>
      {atCashier && (
        <Cashier
          table={tables.get(choices.table)}
          choices={choices}
          onTopUp={topUp}
          onGoReal={() => choose({ mode: 'real' })}
          onClose={() => setAtCashier(false)}
        />
      )}
    </>
  );
}

/** Kept with the tab's history, so that a reload finds the same money. */
function thisTabsPlayer(): string {
  const known: unknown = history.state;
  const player =
    typeof known === 'string' ? known : `guest-${crypto.getRandomValues(new Uint32Array(2)).join('')}`;
  history.replaceState(player, '');
  return player;
}
