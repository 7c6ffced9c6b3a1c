import { defineConfig } from 'vite';
import { BUILD_TARGET } from './scripts/oldest-browsers.js';
import { courtFigures } from './scripts/vite/court-figures.ts';
import { deferredInOneFile } from './scripts/vite/deferred.ts';
import { firstLoad } from './scripts/vite/first-load.ts';
import { fonts } from './scripts/vite/fonts.ts';
import { locales, readLanguages } from './scripts/vite/locales.ts';
import { apps, embedScript, favicon, staffConsole } from './scripts/vite/pages.ts';
import { titleReturns } from './scripts/vite/returns.ts';
import { trimPixi } from './scripts/vite/trim-pixi.ts';

/** With their imports, these are what the scene and both renderers share. */
const PIXI_CORE = /pixi\.js\/lib\/.*\/(Sprite|Ticker|AbstractRenderer|SharedSystems|RenderTargetSystem)\.mjs/;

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
    staffConsole(),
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
        // What both renderers need is apart from the game, so that they can start before it has arrived.
        codeSplitting: {
          groups: [
            { name: 'pixi', test: PIXI_CORE },
            {
              name: 'index',
              test: (id) => !id.includes('pixi.js'),
              tags: ['$initial'],
              includeDependenciesRecursively: false,
            },
          ],
        },
      },
    },
  },
  preview: { host: '127.0.0.1', port: 8080 },
});
