import { defineConfig } from 'vite';
import { BUILD_TARGET } from './scripts/oldest-browsers.js';
import { courtFigures } from './scripts/vite/court-figures.ts';
import { deferredInOneFile } from './scripts/vite/deferred.ts';
import { firstLoad } from './scripts/vite/first-load.ts';
import { fonts } from './scripts/vite/fonts.ts';
import { locales, readLanguages } from './scripts/vite/locales.ts';
import { apps, embedScript, favicon } from './scripts/vite/pages.ts';
import { titleReturns } from './scripts/vite/returns.ts';
import { trimPixi } from './scripts/vite/trim-pixi.ts';

const languages = readLanguages();

export default defineConfig({
  base: './',
  appType: 'mpa',
  publicDir: 'assets',
  define: { TITLE_RETURNS: titleReturns() },
  plugins: [
    trimPixi(),
    deferredInOneFile(),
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
    target: BUILD_TARGET,
    assetsInlineLimit: 0,
    modulePreload: {
      polyfill: false,
      // What is imported later is one file, and needs no list of others.
      resolveDependencies: (_file, imports, { hostType }) => (hostType === 'html' ? imports : []),
    },
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: {
        comments: { legal: true },
      },
    },
  },
  preview: { host: '127.0.0.1', port: 8080 },
});
