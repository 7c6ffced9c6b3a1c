import { brotliCompressSync } from 'node:zlib';
import { build, type InlineConfig, type Plugin, type Rolldown } from 'vite';

const EMBED_BUDGET = 3000;

/** Each is the folder of an index.html. */
const PAGES = ['lobby', 'preview'];

/** Builds `embed.js` and the other pages apart from the game, so that sharing code cannot split its files. */
export function sidePages(): Plugin {
  let shared: InlineConfig = {};
  return {
    name: 'side-pages',
    apply: 'build',
    configResolved({ define, build: { outDir } }) {
      shared = {
        configFile: false,
        logLevel: 'warn',
        publicDir: false,
        base: './',
        define,
        build: { outDir, emptyOutDir: false },
      };
    },
    async writeBundle() {
      const bytes = brotliCompressSync(await buildEmbed(shared)).length;
      if (bytes >= EMBED_BUDGET)
        throw new Error(`embed.js is ${bytes} bytes of brotli: over ${EMBED_BUDGET}.`);
      this.info(`embed.js is ${bytes} bytes of brotli, of ${EMBED_BUDGET}.`);
      for (const page of PAGES) {
        await build({
          ...shared,
          build: {
            ...shared.build,
            assetsDir: `${page}/assets`,
            assetsInlineLimit: 0,
            // No player fetches these pages.
            chunkSizeWarningLimit: Infinity,
            rolldownOptions: { input: `${page}/index.html` },
          },
        });
      }
    },
  };
}

async function buildEmbed(shared: InlineConfig): Promise<string> {
  const { output } = (await build({
    ...shared,
    build: {
      ...shared.build,
      modulePreload: false,
      rolldownOptions: {
        input: 'src/embed/index.ts',
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: 'embed.js' },
      },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}
