import { ChevronDown, CodeXml, Globe } from 'lucide';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { knownReturn, mainGameReturn } from '../../client/game/analyser.ts';
import { languageName, percentText } from '../../client/i18n/phrases.ts';
import { Icon } from '../../client/ui/icon.tsx';
import type { TableConfig } from '../../config/table.ts';
import { titleWith } from '../../config/titles.ts';
import { at } from '../../engine/errors.ts';
import type { Rules } from '../../engine/rules.ts';
import { GAME_URL, type Tables } from './api.ts';
import { Balance, Cashier, useDemoWallet } from './cashier.tsx';
import { addressOf, Link, Logo, moneyAt, pictureOf, tableName, type PageProps } from './page.tsx';
import { loadVisitor, saveVisitor, type Preferences } from './visitor.ts';

const BANNER = `${GAME_URL}titles/banner.jpg`;

/** Every table that names a game. The first of the others stands in for the classic one, if none names that. */
function tablesOnShow(tables: Tables): [string, TableConfig][] {
  const titled = [...tables].filter(([, { game }]) => game);
  const plain = [...tables].filter(([, { game }]) => !game).slice(0, 1);
  return titled.some(([, { game }]) => game === 'classic') ? titled : [...plain, ...titled];
}

interface FrontPageProps extends PageProps {
  /** The table that the player has just left. */
  readonly lastTable: string | undefined;
  readonly languageFailed: boolean;
}

export function FrontPage(props: FrontPageProps): VNode {
  const { casino, player, translator, lang, onFollow } = props;
  const { t } = translator;
  const [preferences, setPreferences] = useState<Preferences>(loadVisitor);
  const [cashierOpen, setCashierOpen] = useState(false);
  const mode = casino.hasDemoMoney ? preferences.mode : 'fun';
  const tables = tablesOnShow(casino.tables);
  const currencies = [...new Set(tables.flatMap(([, table]) => Object.keys(table.currencies)))];
  const [name, table] =
    tables.find(([, { currencies }]) => Object.keys(currencies).includes(preferences.currency)) ??
    at(tables, 0);
  const { currency, money, min } = moneyAt(table, preferences.currency, translator);
  const wallet = useDemoWallet({ player, table: name, currency }, casino.hasDemoMoney);

  function prefer(change: Partial<Preferences>): void {
    saveVisitor(change);
    setPreferences({ ...preferences, ...change });
  }

  return (
    <div class="front">
      <header class="masthead">
        <Logo name={t('lobby.name')} />
        <Link
          class="quiet to-panel"
          href={addressOf({ mode: 'fun', lang })}
          onFollow={onFollow}
          icon={CodeXml}
        >
          {t('lobby.integration')}
        </Link>
        <label class="quiet language">
          <Icon shape={Globe} />
          <select
            name="lang"
            aria-label={t('settings.language')}
            value={lang}
            onChange={({ currentTarget }) => props.onChooseLanguage(currentTarget.value)}
          >
            {casino.languages.map((code) => (
              <option key={code} value={code} lang={code}>
                {languageName(code)}
              </option>
            ))}
          </select>
        </label>
        {casino.hasDemoMoney && (
          <div class="account">
            <Balance label={t('lobby.demo')} balance={wallet.balance} format={money} />
            <button type="button" class="gold" onClick={() => setCashierOpen(true)}>
              {t('term.cashier')}
            </button>
          </div>
        )}
      </header>
      <main>
        <section class="hero">
          <div class="words">
            <h1>{t('lobby.heading')}</h1>
            <p>{t('lobby.intro')}</p>
          </div>
          <img src={BANNER} alt="" />
        </section>
        {props.languageFailed && (
          <p class="banner" role="alert">
            {t('settings.languageFailed')}
          </p>
        )}
        {wallet.failure && (
          <div class="banner">
            <p role="alert">{t(wallet.failure.key)}</p>
            <button type="button" onClick={wallet.refresh}>
              {t('cover.retry')}
            </button>
          </div>
        )}
        <div class="toolbar">
          <h2>{t('lobby.tables')}</h2>
          <p class="note">{t(mode === 'real' ? 'lobby.demoNote' : 'lobby.funNote')}</p>
          {casino.hasDemoMoney && (
            <div class="switch" role="radiogroup" aria-label={t('lobby.mode')}>
              {(['fun', 'real'] as const).map((value) => (
                <label key={value} class={value === mode ? 'on' : undefined}>
                  <input
                    type="radio"
                    name="mode"
                    value={value}
                    checked={value === mode}
                    onChange={() => prefer({ mode: value })}
                  />
                  {t(value === 'real' ? 'lobby.demo' : 'lobby.fun')}
                </label>
              ))}
            </div>
          )}
          {currencies.length > 1 && (
            <div class="currency">
              <select
                name="currency"
                aria-label={t('lobby.currency')}
                value={currency}
                onChange={({ currentTarget }) => prefer({ currency: currentTarget.value })}
              >
                {currencies.map((code) => (
                  <option key={code} value={code}>
                    {code}
                  </option>
                ))}
              </select>
              <Icon shape={ChevronDown} />
            </div>
          )}
        </div>
        <ul class="tiles">
          {tables.map(([key, shown]) => (
            <Tile key={key} {...props} name={key} table={shown} mode={mode} currency={currency} />
          ))}
        </ul>
      </main>
      <footer>
        <p>{t('lobby.returnNote')}</p>
        <p>{t('lobby.noMoney')}</p>
      </footer>
      {cashierOpen && (
        <Cashier
          translator={translator}
          wallet={wallet}
          minimumBet={min}
          format={money}
          onClose={() => setCashierOpen(false)}
        />
      )}
    </div>
  );
}

interface TileProps extends FrontPageProps, Preferences {
  readonly name: string;
  readonly table: TableConfig;
}

function Tile({ name, table, mode, translator, lang, lastTable, onFollow, ...wanted }: TileProps): VNode {
  const { t } = translator;
  const { currency, shortMoney, min, max } = moneyAt(table, wanted.currency, translator);
  const rtp = useReturn(table.rules);
  // An operator can change any rule, and the title's line might then be untrue.
  const title = titleWith(table.rules);
  const tile = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (name === lastTable) tile.current?.querySelector('a')?.focus();
  }, []);
  return (
    <li class="tile" data-table={name} ref={tile}>
      <h3>
        <Link href={addressOf({ play: name, mode, currency, lang })} onFollow={onFollow}>
          {tableName(translator, table)}
        </Link>
      </h3>
      <div class="picture">
        <img src={pictureOf(table)} alt="" width={800} height={600} loading="lazy" />
        {table.closed && <span class="tag">{t('lobby.closed')}</span>}
      </div>
      <p>{t(title ? `lobby.about.${title}` : 'lobby.ownRules')}</p>
      <dl>
        <div>
          <dt>{t('lobby.limits')}</dt>
          <dd>
            <bdi>{shortMoney(min)}</bdi> – <bdi>{shortMoney(max)}</bdi>
          </dd>
        </div>
        <div>
          <dt>{t('lobby.return')}</dt>
          <dd data-return={rtp}>
            <bdi>{rtp === undefined ? '…' : percentText(translator, rtp)}</bdi>
          </dd>
        </div>
      </dl>
    </li>
  );
}

/** A title's comes with the build. Any other table's is computed in a worker. */
function useReturn(rules: Rules): number | undefined {
  const [rtp, setRtp] = useState(() => knownReturn(rules));
  useEffect(() => void mainGameReturn(rules).then(setRtp, console.warn), [rules]);
  return rtp;
}
