import { brotliCompressSync } from 'node:zlib';
import { build, type Plugin, type Rolldown } from 'vite';
import { separateLetters } from '../../src/client/scene/art/curved-text.ts';
import type { Texts } from '../../src/locale/texts.ts';
import { fontsFor } from './fonts.ts';
import { readFilledLocales, readLocales } from './locales.ts';

/** Brotli bytes until the table takes a bet, in any shipped language. */
const BYTE_BUDGET = 250_000;

const MARK = '<!-- boot -->';
const GAME_TAGS = /<script type="module".*?<\/script>|<link rel="(?:modulepreload|stylesheet)".*?>/g;
const LATIN_FONTS = /barlow.*latin-\d+-common/;
const WHOLE_LATIN_FONTS = /(latin|vietnamese).*-normal/;
const FELT_FONTS = /display/;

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
        if (!bundle) return html.replace(MARK, await bootScript(() => [], { fun: [], real: [] }));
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
        const furtherFonts = (words: Texts): string[] =>
          fontsFor(JSON.stringify(words))
            .filter((name) => !LATIN_FONTS.test(name))
            .filter((name) => !FELT_FONTS.test(name) || separateLetters(words['felt.blackjack'] ?? ''))
            .flatMap((name) => files(new RegExp(name)));
        const boot = await bootScript(furtherFonts, adapters);
        const page = html.replace(GAME_TAGS, '').replace(MARK, () => [boot, ...shared].join('\n'));

        const sizeOf = (names: readonly string[]): number =>
          sum(names.map((name) => compressed(bundle[name])));
        const always =
          total + compressed({ source: page }) + Math.max(...Object.values(adapters).map(sizeOf));
        const localeFiles = readLocales();
        const loads = [...readFilledLocales()].map(([code, words]) => {
          const fonts = furtherFonts(words);
          const bytes =
            always + compressed({ source: JSON.stringify(localeFiles.get(code)) }) + sizeOf(fonts);
          const over = `The first load in ${code} is ${bytes} bytes of brotli: over ${BYTE_BUDGET}.`;
          // A translator's new language must build before anyone has cut the fonts for it.
          const uncut = sizeOf(fonts.filter((name) => WHOLE_LATIN_FONTS.test(name)));
          if (bytes - uncut > BYTE_BUDGET) throw new Error(over);
          if (bytes > BYTE_BUDGET) this.warn(`${over} Add its letters to CUTS in scripts/vite/fonts.ts.`);
          return `${code} ${bytes}`;
        });
        this.info(`The first load in bytes of brotli, of ${BYTE_BUDGET}: ${loads.join(', ')}.`);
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

function coverOf(words: Texts): Texts {
  const entries = Object.entries(words).filter(([key]) => key.startsWith('cover.'));
  return Object.fromEntries(entries.map(([key, text]) => [key.slice('cover.'.length), text]));
}

async function bootScript(
  furtherFonts: (words: Texts) => string[],
  adapters: Record<'fun' | 'real', string[]>,
): Promise<string> {
  const languages = [...readFilledLocales()].map(([code, words]) => [
    code,
    { words: coverOf(words), fonts: furtherFonts(words) },
  ]);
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
