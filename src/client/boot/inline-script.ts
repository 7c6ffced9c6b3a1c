// Inlined in index.html. It runs before the game has arrived, and still runs if the game never does.
import type english from '../../../locales/en.json';
import { chooseLanguage, matchLanguage } from '../../locale/language.ts';
import { CONFIG_FILE, localeFile } from './files.ts';
import {
  element,
  showFatalError,
  showProgress,
  signalParent,
  translateLoadingScreen,
} from './loading-screen.ts';
import { readStored, rememberedLanguage, SETTINGS_KEY } from './storage.ts';

/** Put here by the build: each language's texts for the loading screen, and the further fonts that its letters need. */
declare const LANGUAGES: Record<string, { words: typeof english.cover; fonts: string[] }>;

/** Also from the build: the scripts of each adapter, of which a page needs one. */
declare const ADAPTERS: Record<'fun' | 'real', string[]>;

/** Roughly the share of the wait that is download. The rest is drawing the table. */
const DOWNLOAD_SHARE = 0.9;
const GIVE_UP_MS = 45_000;

const page = document.documentElement;
const query = new URLSearchParams(location.search);
const lang = query.get('lang') ?? '';
const remembered = rememberedLanguage(readStored(SETTINGS_KEY) ?? {}, lang);
const preferred = [remembered, lang, ...navigator.languages].filter(Boolean);
const languages = LANGUAGES;
const language = chooseLanguage(preferred, Object.keys(languages));

const { words, fonts = [] } = languages[language] ?? {};
if (words) translateLoadingScreen(language, (key) => words[key]);
signalParent({ type: 'loading' });
element('retry').addEventListener('click', () => location.reload());

function preload(files: readonly string[], how: Partial<HTMLLinkElement>): void {
  for (const href of files) {
    document.head.append(
      Object.assign(document.createElement('link'), { ...how, crossOrigin: 'anonymous', href }),
    );
  }
}
preload([CONFIG_FILE], { rel: 'preload', as: 'fetch' });
preload(ADAPTERS[query.get('mode') === 'real' ? 'real' : 'fun'], { rel: 'modulepreload' });
// A first choice that is not shipped may be a language that the operator has added.
if (matchLanguage(preferred[0] ?? language, [language])) {
  preload([localeFile(language)], { rel: 'preload', as: 'fetch' });
}
preload(fonts, { rel: 'preload', as: 'font' });

function whileLoading(type: 'load' | 'error', handle: (target: HTMLElement) => void): void {
  const listener = ({ target }: Event): void => {
    if (page.dataset.phase === 'loading' && target instanceof HTMLElement) handle(target);
  };
  document.addEventListener(type, listener, true);
}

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
