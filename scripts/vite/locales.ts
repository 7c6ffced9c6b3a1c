import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { localeFile } from '../../src/client/boot/files.ts';
import { languageChain, mergeLayers, type Layer } from '../../src/locale/layers.ts';
import { flattenTexts, placeholdersOf, type Texts } from '../../src/locale/texts.ts';

export interface Language {
  readonly code: string;
  /** Its file as it is shipped, with no white space. */
  readonly json: string;
  /** As a player reads them: a language that is half done borrows from its parent and the English. */
  readonly texts: Texts;
}

/** Every language under locales/. */
export function readLanguages(): Language[] {
  const codes = readdirSync('locales').flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
  const files = new Map(
    codes.map((code): [string, unknown] => [code, JSON.parse(readFileSync(localeFile(code), 'utf8'))]),
  );
  const layerOf = (language: string): Layer => ({ language, texts: flattenTexts(files.get(language)) });
  const english = placeholdersOf(layerOf('en').texts);
  return [...files].map(([code, file]) => ({
    code,
    json: JSON.stringify(file),
    texts: mergeLayers(code, languageChain(code, codes).map(layerOf), english).texts,
  }));
}

/** The lobby's texts are in the same files, but the game neither checks them nor fetches fonts for them. */
export function gameTexts(texts: Texts): Texts {
  return Object.fromEntries(Object.entries(texts).filter(([key]) => !key.startsWith('lobby.')));
}

/** Ships each language as a file of its own, so that a player fetches only one. */
export function locales(languages: readonly Language[]): Plugin {
  return {
    name: 'locales',
    config: () => ({
      define: {
        SHIPPED_LANGUAGES: languages.map(({ code }) => code),
        ENGLISH_PLACEHOLDERS: placeholdersOf(
          gameTexts(languages.find(({ code }) => code === 'en')?.texts ?? {}),
        ),
      },
    }),
    generateBundle() {
      for (const { code, json } of languages) {
        this.emitFile({ type: 'asset', fileName: localeFile(code), source: json });
      }
    },
    handleHotUpdate({ file, server }) {
      if (/\/(locales\/.+|assets\/config)\.json$/.test(file)) server.ws.send({ type: 'full-reload' });
    },
  };
}
