import { copyFileSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { build, type InlineConfig, type Plugin, type Rolldown } from 'vite';
import { BUILD_TARGET } from '../oldest-browsers.js';
import { trimPixi } from './trim-pixi.ts';

const EMBED_BUDGET = 3000;

/** The folder of each app's index.html, by the app's address on the site. */
const APPS = { lobby: 'src/apps/lobby', preview: 'src/apps/workbench' };

/** For a build that takes nothing from vite.config.ts. */
export const SEPARATE_BUILD: InlineConfig = { configFile: false, logLevel: 'warn', publicDir: false };

/** Builds each app apart from the game, so that sharing code cannot split the game's files. */
export function apps(): Plugin {
  return {
    name: 'apps',
    configureServer({ middlewares }) {
      middlewares.use((request, _response, next) => {
        for (const [address, folder] of Object.entries(APPS)) {
          request.url = request.url?.replace(new RegExp(`^/${address}/`), `/${folder}/`);
        }
        // Vite looks for a page's scripts beside this address.
        request.originalUrl = request.url;
        next();
      });
    },
    async writeBundle({ dir = '' }) {
      for (const [address, root] of Object.entries(APPS)) {
        await build({
          ...SEPARATE_BUILD,
          root,
          base: './',
          define: this.environment.config.define,
          plugins: [favicon(), trimPixi()],
          build: {
            outDir: resolve(dir, address),
            target: BUILD_TARGET,
            emptyOutDir: false,
            assetsInlineLimit: 0,
            // No player fetches these pages.
            chunkSizeWarningLimit: Infinity,
          },
        });
      }
    },
  };
}

/** Builds the staff's console beside the site, never inside it: only the office's port serves it. */
export function staffConsole(): Plugin {
  return {
    name: 'staff-console',
    async writeBundle({ dir = '' }) {
      const outDir = resolve(dir, '../console');
      await build({
        ...SEPARATE_BUILD,
        root: 'src/apps/console',
        base: './',
        plugins: [favicon()],
        build: { outDir, emptyOutDir: true, assetsInlineLimit: 0, license: { fileName: 'licenses.md' } },
      });
      // The cards are lettered in the game's fonts.
      copyFileSync(resolve(dir, 'font-licenses.txt'), resolve(outDir, 'font-licenses.txt'));
    },
  };
}

/** Builds `embed.js`, which an operator's page imports, and holds it to its budget. */
export function embedScript(): Plugin {
  return {
    name: 'embed-script',
    async writeBundle({ dir }) {
      const { output } = (await build({
        ...SEPARATE_BUILD,
        build: {
          outDir: dir,
          target: BUILD_TARGET,
          emptyOutDir: false,
          modulePreload: false,
          rolldownOptions: {
            input: 'src/embed/index.ts',
            preserveEntrySignatures: 'strict',
            output: { entryFileNames: 'embed.js' },
          },
        },
      })) as Rolldown.RolldownOutput;
      const bytes = brotliCompressSync(output[0].code).length;
      if (bytes >= EMBED_BUDGET)
        throw new Error(`embed.js is ${bytes} bytes of brotli: over ${EMBED_BUDGET}.`);
      this.info(`embed.js is ${bytes} bytes of brotli, of ${EMBED_BUDGET}.`);
    },
  };
}

/** Writes the icon into each page, where it costs no request and cannot be left behind when a page is copied. */
export function favicon(): Plugin {
  const svg = readFileSync('assets/favicon.svg', 'utf8').trim();
  const address = `data:image/svg+xml,${svg.replaceAll('"', "'").replace(/[<>#%]/g, encodeURIComponent)}`;
  return {
    name: 'favicon',
    transformIndexHtml: (html) => html.replace('<!-- favicon -->', `<link rel="icon" href="${address}" />`),
  };
}
