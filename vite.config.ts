import { defineConfig } from 'vite';
import { apps, embedScript, favicon } from './scripts/vite/pages.ts';
import { firstLoad } from './scripts/vite/first-load.ts';
import { generated } from './scripts/vite/generated.ts';
import { locales, readLocales } from './scripts/vite/locales.ts';
import { allReturns } from './scripts/vite/returns.ts';
import { flattenTexts, placeholdersOf } from './src/locale/texts.ts';

export default defineConfig({
  base: './',
  appType: 'mpa',
  publicDir: 'assets',
  define: {
    RETURNS: allReturns(),
    SHIPPED_LANGUAGES: [...readLocales().keys()],
    ENGLISH_PLACEHOLDERS: placeholdersOf(flattenTexts(readLocales().get('en'))),
  },
  plugins: [generated(), locales(), favicon(), firstLoad(), embedScript(), apps()],
  build: {
    outDir: 'dist/web',
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: {
        comments: { legal: true },
        chunkFileNames: ({ name }) => `assets/${name.replace(/~.*/, '')}-[hash].js`,
        // Libraries change less often than the game, and several files make an honest progress bar.
        codeSplitting: {
          groups: [
            { name: 'pixi', test: /node_modules[\\/]pixi\.js/, entriesAware: true },
            { name: 'libraries', test: /node_modules/, entriesAware: true },
          ],
        },
      },
    },
  },
  preview: { host: '127.0.0.1', port: 8080 },
});
