import {
  languageChain,
  mergeLayers,
  missingKeys,
  type Layer,
  type MergedLayers,
} from '../../locale/layers.ts';
import type { Placeholders } from '../../locale/texts.ts';
import { loadTexts, loadTranslation, lookForTranslation } from '../boot/downloads.ts';
import { localeFile } from '../boot/files.ts';

/** Put here by the build. */
declare const SHIPPED_LANGUAGES: readonly string[];

/** Copies that no operator's file replaces, as one on a static host does those under `locales/`. */
const SHIPPED_FILES = import.meta.glob<string>('../../../locales/*.json', {
  query: '?url',
  import: 'default',
  eager: true,
});

/**
 * Fetches the layers under the site's file for a language one by one, for as long as a text is missing.
 * `root` is the path to the game's folder, for a page that is not in it.
 */
export async function completeTexts(file: Layer, english: Placeholders, root = ''): Promise<MergedLayers> {
  const { language } = file;
  const layers = [file];
  let merged = mergeLayers(language, layers, english);
  for (const load of layersUnder(language, root)) {
    if (missingKeys(merged.texts, language, Object.keys(english)).length === 0) break;
    layers.push(await load());
    merged = mergeLayers(language, layers, english);
  }
  return merged;
}

/** How to fetch each of them, the closest first. */
function layersUnder(language: string, root: string): (() => Promise<Layer>)[] {
  return languageChain(language, SHIPPED_LANGUAGES).flatMap((code) => {
    const shipped = SHIPPED_FILES[`../../../${localeFile(code)}`];
    const loaders = [
      ...(code === language ? [] : [() => (shipped ? loadTranslation : lookForTranslation)(code, root)]),
      ...(shipped ? [() => loadTexts(shipped)] : []),
    ];
    return loaders.map((load) => async () => ({ language: code, texts: (await load()) ?? {} }));
  });
}
