import { brotliCompressSync } from 'node:zlib';
import { build, type Plugin, type Rolldown } from 'vite';

import { readLocales } from './locales.ts';

/** Brotli bytes until the table takes a bet, in Romanian. */
const BYTE_BUDGET = 250_000;

const MARK = '<!-- boot -->';
const GAME_TAGS = /<script type="module".*?<\/script>|<link rel="(?:modulepreload|stylesheet)".*?>/g;
const LATIN_FONTS = /latin-\d+-common/;
const EXTENDED_FONTS = /latin-ext-\d+-common/;

/**
 * Arranges the page's start: the cover paints with no request, the boot script runs, and then all that the
 * table needs is fetched at once. Each file says what share of the wait it is, for the progress bar.
 */
export function firstLoad(): Plugin {
  return {
    name: 'first-load',
    transformIndexHtml: {
      order: 'post',
      async handler(html, { bundle }) {
        if (!bundle) return html.replace(MARK, await bootScript([], { fun: [], real: [] }));
        const files = (pattern: RegExp): string[] => Object.keys(bundle).filter((name) => pattern.test(name));
        const tags = [
          ...(html.match(GAME_TAGS) ?? []),
          ...files(LATIN_FONTS).map((name) => `<link rel="preload" as="font" crossorigin href="./${name}">`),
        ];
        const sizes = tags.map((tag) => compressed(bundle[/"\.\/(.+?)"/.exec(tag)?.[1] ?? '']));
        const total = sum(sizes);
        const shared = tags.map((tag, index) =>
          tag.replace(' ', ` data-share="${((sizes[index] ?? 0) / total).toFixed(3)}" `),
        );
        const adapters = {
          fun: chunksOf(bundle, 'adapters/fun.ts', html),
          real: chunksOf(bundle, 'adapters/remote.ts', html),
        };
        const boot = await bootScript(files(EXTENDED_FONTS), adapters);
        const page = html.replace(GAME_TAGS, '').replace(MARK, () => [boot, ...shared].join('\n'));

        const sizeOf = (names: readonly string[]): number =>
          sum(names.map((name) => compressed(bundle[name])));
        const texts = [page, JSON.stringify(readLocales().get('ro'))].map((source) => compressed({ source }));
        const bytes =
          total +
          sum(texts) +
          sizeOf(files(EXTENDED_FONTS)) +
          Math.max(...Object.values(adapters).map(sizeOf));
        const summary = `The first load in Romanian is ${bytes} bytes of brotli`;
        if (bytes > BYTE_BUDGET) throw new Error(`${summary}: over the budget of ${BYTE_BUDGET}.`);
        this.info(`${summary}, of ${BYTE_BUDGET}.`);
        return page;
      },
    },
  };
}

function sum(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total + size, 0);
}

/** The files that importing a module fetches, beyond those that the page names. */
function chunksOf(bundle: Rolldown.OutputBundle, module: string, html: string): string[] {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const names = new Set(
    chunks.filter(({ facadeModuleId }) => facadeModuleId?.endsWith(module)).map(({ fileName }) => fileName),
  );
  for (const name of names) {
    for (const imported of chunks.find(({ fileName }) => fileName === name)?.imports ?? [])
      names.add(imported);
  }
  return [...names].filter((name) => !html.includes(name));
}

function compressed(file: { code: string } | { source: string | Uint8Array } | undefined): number {
  if (!file) throw new Error('index.html names a file that the build did not make');
  return brotliCompressSync('code' in file ? file.code : file.source).length;
}

async function bootScript(
  extendedFonts: readonly string[],
  adapters: Record<'fun' | 'real', string[]>,
): Promise<string> {
  const languages = [...readLocales()].map(([code, words]) => {
    const fonts = /[\u0100-\u024f]/.test(JSON.stringify(words)) ? extendedFonts : [];
    return [code, { words: words.cover, fonts }];
  });
  const { output } = (await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    define: { LANGUAGES: JSON.stringify(Object.fromEntries(languages)), ADAPTERS: JSON.stringify(adapters) },
    build: {
      write: false,
      rolldownOptions: { input: 'src/client/page/boot.ts', output: { format: 'iife' } },
    },
  })) as Rolldown.RolldownOutput;
  return `<script>${output[0].code.trim().replaceAll('</', '<\\/')}</script>`;
}
