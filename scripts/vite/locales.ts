import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { filledIn } from '../../src/client/i18n/gaps.ts';
import { localeFile } from '../../src/client/page/files.ts';
import { flattenTexts, type Texts } from '../../src/locale/texts.ts';

export function readLocales(): Map<string, unknown> {
  const languages = readdirSync('locales').flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
  return new Map(
    languages.map((code) => [code, JSON.parse(readFileSync(localeFile(code), 'utf8')) as unknown]),
  );
}

/** Each language as a player reads it: one that is half done borrows from the English. */
export function readFilledLocales(): Map<string, Texts> {
  const files = readLocales();
  const english = flattenTexts(files.get('en'));
  return new Map([...files].map(([code, file]) => [code, filledIn(flattenTexts(file), code, english)]));
}

/** Ships each language as a file of its own, so that a player fetches only one. */
export function locales(): Plugin {
  return {
    name: 'locales',
    generateBundle() {
      for (const [code, words] of readLocales()) {
        this.emitFile({ type: 'asset', fileName: localeFile(code), source: JSON.stringify(words) });
      }
    },
    handleHotUpdate({ file, server }) {
      if (/\/(locales\/.+|assets\/config)\.json$/.test(file)) server.ws.send({ type: 'full-reload' });
    },
  };
}
