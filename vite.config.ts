import { defineConfig } from 'vite';
import { checkerInOneFile } from './scripts/vite/checker.ts';
import { courtFigures } from './scripts/vite/court-figures.ts';
import { firstLoad } from './scripts/vite/first-load.ts';
import { fonts } from './scripts/vite/fonts.ts';
import { locales, readLanguages } from './scripts/vite/locales.ts';
import { apps, embedScript, favicon } from './scripts/vite/pages.ts';
import { titleReturns } from './scripts/vite/returns.ts';

const languages = readLanguages();

export default defineConfig({
  base: './',
  appType: 'mpa',
  publicDir: 'assets',
  define: { TITLE_RETURNS: titleReturns() },
  plugins: [
    checkerInOneFile(),
    courtFigures(),
    fonts(),
    locales(languages),
    favicon(),
    firstLoad(languages),
    embedScript(),
    apps(),
  ],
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
        // What is fetched later keeps its libraries in its own file: see boot/retryable-import.ts.
        codeSplitting: {
          groups: [
            { name: 'pixi', test: /node_modules[\\/]pixi\.js/, tags: ['$initial'], entriesAware: true },
            { name: 'libraries', test: /node_modules/, tags: ['$initial'], entriesAware: true },
          ],
        },
      },
    },
  },
  preview: { host: '127.0.0.1', port: 8080 },
});
