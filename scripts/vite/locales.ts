import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import type english from '../../locales/en.json';
import { localeFile } from '../../src/client/page/files.ts';

export function readLocales(): Map<string, typeof english> {
  const languages = readdirSync('locales').flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
  return new Map(
    languages.map((code) => [code, JSON.parse(readFileSync(localeFile(code), 'utf8')) as typeof english]),
  );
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
      if (/\/(locales\/.+|public\/config)\.json$/.test(file)) server.ws.send({ type: 'full-reload' });
    },
  };
}
