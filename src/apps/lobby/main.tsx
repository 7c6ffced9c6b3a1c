// A casino's site, small enough to read. It reaches the game only as any operator would: by the module and the routes.
import { render, type VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Translator } from '../../client/i18n/translator.ts';
import { directionOf } from '../../locale/language.ts';
import '../../client/ui/translated-text.ts';
import '../../../.generated/fonts.css';
import './lobby.css';
import { asFailure, loadCasino, SHIPPED, type Casino } from './api.ts';
import { FrontPage } from './front-page.tsx';
import { Away } from './game-frame.tsx';
import { IntegrationPage } from './integration/integration-page.tsx';
import {
  englishTranslator,
  firstLanguage,
  loadTranslator,
  rememberLanguage,
  withRegion,
} from './language.ts';
import { tableName } from './page.tsx';
import { TablePage } from './table-page.tsx';
import { changeAddress, guestName, pushAddress } from './visitor.ts';

/** Any of these, without `play`, opens the integration panel. */
const PANEL_PARAMETERS = ['mode', 'table', 'currency', 'theme', 'device'];

interface LobbyProps {
  readonly casino: Casino;
  readonly english: Translator;
  readonly first: Translator;
}

function Lobby({ casino, english, first }: LobbyProps): VNode {
  const [player] = useState(guestName);
  const [query, setQuery] = useState(readQuery);
  const [lang, setLang] = useState(first.language);
  const [loaded, setLoaded] = useState(first);
  const [languageFailed, setLanguageFailed] = useState(false);
  const lastTable = useRef<string>(undefined);

  const name = query.get('play') ?? undefined;
  const table = name === undefined ? undefined : casino.tables.get(name);
  const isPanel = name === undefined && PANEL_PARAMETERS.some((parameter) => query.has(parameter));
  const translator = isPanel ? english : loaded;
  if (table || isPanel) lastTable.current = name;

  useEffect(() => addEventListener('popstate', () => setQuery(readQuery())), []);
  // Also after Back, to an address from before the language was changed.
  useEffect(() => {
    if (query.has('lang') || lang !== first.language)
      changeAddress({ lang: withRegion(lang, casino.languages) });
  }, [query, lang]);
  useEffect(() => {
    let wanted = lang !== loaded.language;
    if (wanted)
      void loadTranslator(lang).then((found) => {
        if (!wanted) return;
        setLanguageFailed(!found);
        if (found) setLoaded(found);
        else setLang(loaded.language);
      });
    return () => void (wanted = false);
  }, [lang]);
  useLayoutEffect(() => describePage(translator, table && tableName(translator, table)), [translator, table]);

  const page = {
    casino,
    player,
    translator,
    lang,
    onGameLanguage: setLang,
    onChooseLanguage(chosen: string) {
      rememberLanguage(chosen);
      setLang(chosen);
    },
    onFollow(address: string) {
      pushAddress(address, !table && !isPanel);
      setQuery(readQuery());
      scrollTo(0, 0);
    },
  };
  if (name !== undefined && table)
    return <TablePage key={name} {...page} name={name} table={table} query={query} />;
  if (isPanel) return <IntegrationPage {...page} />;
  return <FrontPage {...page} lastTable={lastTable.current} languageFailed={languageFailed} />;
}

function readQuery(): URLSearchParams {
  return new URLSearchParams(location.search);
}

function describePage({ language, t }: Translator, subject?: string): void {
  Object.assign(document.documentElement, { lang: language, dir: directionOf(language) });
  document.title = `${subject ?? t('cover.title')} · ${t('lobby.name')}`;
}

async function start(): Promise<void> {
  const english = await englishTranslator();
  const casino = await loadCasino().catch(asFailure);
  const first =
    (await loadTranslator(firstLanguage('tables' in casino ? casino.languages : SHIPPED))) ?? english;
  if ('tables' in casino) {
    render(<Lobby casino={casino} english={english} first={first} />, document.body);
    return;
  }
  describePage(first);
  const { t } = first;
  // Not a reload, which without a connection would leave only the browser's own error.
  render(
    <main>
      <Away
        message={t(casino.key)}
        details={casino.message}
        action={t('cover.retry')}
        onAction={() => void start()}
      />
    </main>,
    document.body,
  );
}

void start();
