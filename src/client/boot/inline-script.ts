// Inlined in index.html. It runs before the game has arrived, and still runs if the game never does.
// It is built as ES2015, so that it can tell a browser that it is too old.
import { chooseLanguage, DEFAULT_LANGUAGE, matchLanguage, type Direction } from '../../locale/language.ts';
import type { Texts } from '../../locale/texts.ts';
import { CONFIG_FILE, localeFile } from './files.ts';
import {
  element,
  showFatalError,
  showProgress,
  signalParent,
  translateLoadingScreen,
} from './loading-screen.ts';
import { readStored, rememberedLanguage, SETTINGS_KEY } from './storage.ts';
import { chooseRenderer, isBrowserTooOld, type RendererName } from './support.ts';

/** Put here by the build: each language's texts for the loading screen, and the further fonts that its letters need. */
declare const LANGUAGES: Record<string, { words: Texts; direction: Direction; fonts: string[] }>;

/** Also from the build: the script of each mode and of each renderer. A page needs one of either. */
declare const SCRIPTS: Partial<Record<'fun' | 'real' | RendererName, string>>;

/** Roughly the share of the wait that is download. The rest is drawing the table. */
const DOWNLOAD_SHARE = 0.9;
const GIVE_UP_MS = 45_000;

const page = document.documentElement;
const languages = LANGUAGES;
const scripts = SCRIPTS;
const shipped = Object.keys(languages);

const query = new URLSearchParams(location.search);
const lang = query.get('lang') ?? '';
const remembered = rememberedLanguage(readStored(SETTINGS_KEY) ?? {}, lang);
const preferred = [remembered, lang, ...navigator.languages].filter(Boolean);

if (isBrowserTooOld()) refuseOldBrowser();
else startLoading();

/** It may have no `Intl.Locale`, so codes are matched by their first two letters. */
function refuseOldBrowser(): void {
  const matches = preferred.map((wanted) =>
    shipped.find((code) => code.slice(0, 2) === wanted.slice(0, 2).toLowerCase()),
  );
  showLanguage(matches.find(Boolean) ?? DEFAULT_LANGUAGE);
  showFatalError('browser', '');
}

function startLoading(): void {
  const language = chooseLanguage(preferred, shipped);
  showLanguage(language);
  signalParent({ type: 'loading' });
  element('retry').addEventListener('click', () => location.reload());
  watchDownloads();

  preload(CONFIG_FILE, { rel: 'preload', as: 'fetch' });
  preload(scripts[query.get('mode') === 'real' ? 'real' : 'fun'], { rel: 'modulepreload' });
  // A first choice that is not shipped may be a language that the operator has added.
  if (matchLanguage(preferred[0] ?? language, [language])) {
    preload(localeFile(language), { rel: 'preload', as: 'fetch' });
  }
  for (const font of languages[language]?.fonts ?? []) preload(font, { rel: 'preload', as: 'font' });
  // After the first paint, which the test for WebGL would hold up.
  requestAnimationFrame(() => setTimeout(() => run(scripts[chooseRenderer()])));
}

function showLanguage(language: string): void {
  const { words = {}, direction } = languages[language] ?? {};
  translateLoadingScreen(language, (key) => words[key] ?? words.load ?? '', direction);
}

function preload(href: string | undefined, how: Partial<HTMLLinkElement>): void {
  if (!href) return;
  document.head.append(
    Object.assign(document.createElement('link'), how, { crossOrigin: 'anonymous', href }),
  );
}

function run(src: string | undefined): void {
  if (!src) return;
  document.head.append(Object.assign(document.createElement('script'), { type: 'module', src }));
}

function watchDownloads(): void {
  let arrived = 0;
  whileLoading('load', (target) => {
    arrived += Number(target.dataset.share ?? 0);
    showProgress(arrived * DOWNLOAD_SHARE);
  });
  whileLoading('error', (target) => {
    if (target.matches('script, [rel=stylesheet]')) {
      showFatalError('load', target.getAttribute('src') ?? target.getAttribute('href') ?? '');
    }
  });
  addEventListener('error', ({ message }) => {
    if (page.dataset.phase === 'loading') showFatalError('load', message);
  });
  setTimeout(() => {
    if (page.dataset.phase === 'loading') showFatalError('load', '');
  }, GIVE_UP_MS);
}

function whileLoading(type: 'load' | 'error', handle: (target: HTMLElement) => void): void {
  const listener = ({ target }: Event): void => {
    if (page.dataset.phase === 'loading' && target instanceof HTMLElement) handle(target);
  };
  document.addEventListener(type, listener, true);
}
