import { controls, cover, game, lobby, refusal, settings, term } from '../../../locales/en.json';
import { lookForTranslation } from '../../client/boot/downloads.ts';
import { readStored, rememberedLanguage, SETTINGS_KEY } from '../../client/boot/storage.ts';
import { saveSettings } from '../../client/game/settings.ts';
import { completeTexts } from '../../client/i18n/site-layers.ts';
import { createTranslator, type Translator } from '../../client/i18n/translator.ts';
import {
  chooseLanguage,
  DEFAULT_LANGUAGE,
  hasRegion,
  matchLanguage,
  regionalLocale,
} from '../../locale/language.ts';
import { flattenTexts, placeholdersOf, type Texts } from '../../locale/texts.ts';
import { GAME_URL } from './api.ts';

/** In the script, so that the lobby can say what is wrong even when no other file arrives. */
const ENGLISH = flattenTexts({ controls, cover, game, lobby, refusal, settings, term });

/** Each amount in the lobby brings its own currency. */
const NO_CURRENCY = { code: 'XXX', decimals: 0 };

const ASKED = new URLSearchParams(location.search).get('lang') ?? '';

function translatorOf(language: string, texts: Texts): Promise<Translator> {
  const given = matchLanguage(ASKED, [language]) ? ASKED : '';
  const locale = regionalLocale(language, given, navigator.languages);
  return createTranslator(language, texts, NO_CURRENCY, {}, locale);
}

export function englishTranslator(): Promise<Translator> {
  return translatorOf(DEFAULT_LANGUAGE, ENGLISH);
}

/** Nothing if the language's file does not arrive. */
export async function loadTranslator(language: string): Promise<Translator | undefined> {
  const merged = await lookForTranslation(language, GAME_URL)
    .then((texts) => texts && completeTexts({ language, texts }, placeholdersOf(ENGLISH), GAME_URL))
    .catch(() => undefined);
  if (merged) return translatorOf(language, merged.texts);
  return language === DEFAULT_LANGUAGE ? englishTranslator() : undefined;
}

/** As the game decides it: the player's own choice if it still stands, then the address's, then the browser's. */
export function firstLanguage(available: readonly string[]): string {
  const remembered = rememberedLanguage(readStored(SETTINGS_KEY) ?? {}, ASKED);
  return chooseLanguage([remembered, ASKED, ...navigator.languages], available);
}

/** `es-MX` for `es`, if the lobby was opened so. The address and the game keep the region for its amounts. */
export function withRegion(language: string, available: readonly string[]): string {
  return hasRegion(ASKED) && matchLanguage(ASKED, available) === language ? ASKED : language;
}

/** With the game's own settings, or a language once chosen in the game would outrank this choice there. */
export function rememberLanguage(language: string): void {
  saveSettings({ language, launchLanguage: language });
}
