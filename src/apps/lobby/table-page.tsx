import { ArrowLeft } from 'lucide';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { TableConfig } from '../../config/table.ts';
import type { GameEvent } from '../../embed/index.ts';
import { Balance, Cashier, useDemoWallet } from './cashier.tsx';
import { Away, useGame } from './game-frame.tsx';
import { withRegion } from './language.ts';
import { addressOf, Link, moneyAt, pictureOf, tableName, type PageProps } from './page.tsx';
import { cameFromFrontPage } from './visitor.ts';

interface TablePageProps extends PageProps {
  readonly name: string;
  readonly table: TableConfig;
  readonly query: URLSearchParams;
}

/** The game, on all of the screen but a bar. */
export function TablePage({ name, table, query, ...props }: TablePageProps): VNode {
  const { player, translator } = props;
  const lang = withRegion(props.lang, props.casino.languages);
  const { t } = translator;
  const real = query.get('mode') === 'real';
  const { currency, money, min } = moneyAt(table, query.get('currency') ?? '', translator);
  const [cashierOpen, setCashierOpen] = useState(false);
  const [leaving, setLeaving] = useState(false);
  const [running, setRunning] = useState(false);
  const frontPage = addressOf({ lang });

  function onEvent(event: GameEvent): void {
    if (event.type === 'ready') setRunning(true);
    if (event.type === 'error' && event.fatal) setRunning(false);
    if (event.type === 'ready' || event.type === 'balanceChanged') wallet.show(event.balance);
    if (event.type === 'cashier') setCashierOpen(true);
    if (event.type === 'exit') setLeaving(true);
  }
  const { screen, game, failure, retry } = useGame({
    choices: { mode: real ? 'real' : 'fun', lang, table: name, currency, theme: '' },
    player,
    open: true,
    events: ['ready', 'error', 'exit', ...(real ? (['balanceChanged', 'cashier'] as const) : [])],
    onEvent,
    onLanguage: props.onGameLanguage,
  });
  const wallet = useDemoWallet({ player, table: name, currency }, real && failure?.key === 'lobby.expired');

  // As state, so that two quick presses do not go two steps back.
  useEffect(() => {
    if (leaving && cameFromFrontPage()) history.back();
    else if (leaving) props.onFollow(frontPage);
  }, [leaving]);
  // So that the game's keys work at once.
  useEffect(() => screen.current?.querySelector('iframe')?.focus(), [game]);

  return (
    <div class={running ? 'at-table running' : 'at-table'}>
      <header>
        <Link class="quiet back" href={frontPage} onFollow={() => setLeaving(true)} icon={ArrowLeft}>
          {t('lobby.back')}
        </Link>
        <h1>{tableName(translator, table)}</h1>
        {real ? (
          <Balance label={t('lobby.demo')} balance={wallet.balance} format={money} />
        ) : (
          <p class="note">{t('lobby.fun')}</p>
        )}
      </header>
      <main>
        <img class="backdrop" src={pictureOf(table, '-background')} alt="" />
        <div class="game" ref={screen} />
        {failure && <Away message={t(failure.key)} action={t('cover.retry')} onAction={retry} />}
      </main>
      {cashierOpen && (
        <Cashier
          translator={translator}
          wallet={wallet}
          minimumBet={min}
          format={money}
          onDeposited={() => game?.refreshBalance()}
          onClose={() => setCashierOpen(false)}
        />
      )}
    </div>
  );
}
