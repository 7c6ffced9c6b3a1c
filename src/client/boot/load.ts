import type { Config } from '../../config/page.ts';
import type { Table } from '../../config/table.ts';
import type { Session } from '../../protocol/replies.ts';
import type { Store } from '../game/store.ts';
import type { HostChannel } from '../host/channel.ts';
import { Languages, loadTranslator } from '../i18n/languages.ts';
import { gameName } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import type { Backend, StartupState } from '../page.ts';
import { createRenderer } from '../scene/renderer.ts';
import { loadConfig } from './downloads.ts';
import { fatalErrorFor } from './fatal-error.ts';
import type { Launch } from './launch.ts';
import { showProgress, translateLoadingScreen } from './loading-screen.ts';
import { rememberedLanguage } from './storage.ts';

interface OpenBackend extends Backend {
  readonly session: Session;
}

interface Loaded extends OpenBackend {
  readonly languages: Languages;
  readonly translator: Translator;
  readonly renderer: Awaited<ReturnType<typeof createRenderer>>;
}

/** Fetches all that the table needs before it can take a bet, or throws a `FatalError`. */
export async function load(launch: Launch, host: HostChannel, store: Store<StartupState>): Promise<Loaded> {
  const config = await loadConfig();
  const languages = new Languages(config.languages ?? [], launch.lang);
  const remembered = rememberedLanguage(store.state.settings, launch.lang);
  const [{ session, ...backend }, translation, renderer] = await Promise.all([
    loadBackend(config, launch, store).then(async (backend) => ({
      ...backend,
      session: await backend.adapter.open(),
    })),
    languages.loadFirst([remembered, launch.lang]).then((found) => {
      translateLoadingScreen(found.language, (key) => found.texts[`cover.${key}`] ?? '');
      return found;
    }),
    createRenderer(),
  ]);
  // Only now, so that a refusal is told in the player's language.
  if ('error' in session) throw fatalErrorFor(session);

  const { table } = session;
  if (launch.mode === 'real') await host.checkFrameOrigin(table.parentOrigins);
  const overruled = remembered !== '' && !table.settings.language;
  const translator = await loadTranslator(
    table,
    overruled ? await languages.loadFirst([launch.lang]) : translation,
  );
  translatePage(translator, table);
  showProgress(1);
  return { ...backend, session, languages, translator, renderer };
}

/** The page's title and the loading screen, which also tells of a fatal error. */
export function translatePage(translator: Translator, table: Table): void {
  translateLoadingScreen(translator.language, (key) =>
    key === 'title' ? gameName(translator, table) : translator.t(`cover.${key}`),
  );
}

async function loadBackend(config: Config, launch: Launch, store: Store<StartupState>): Promise<Backend> {
  return launch.mode === 'real'
    ? (await import('./real-mode.ts')).realBackend(config, launch, store)
    : (await import('./fun-mode.ts')).funBackend(config, launch);
}
