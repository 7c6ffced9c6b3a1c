import { brotliCompressSync } from 'node:zlib';
import { build, type Plugin, type Rolldown } from 'vite';
import { separateLetters } from '../../src/client/scene/art/curved-text.ts';
import type { Texts } from '../../src/locale/texts.ts';
import { fontsFor } from './fonts.ts';
import { readLanguages, type Language } from './locales.ts';
import { SEPARATE_BUILD } from './pages.ts';

/** Brotli bytes until the table takes a bet, in any shipped language. */
const BYTE_BUDGET = 250_000;

const BOOT_MARKER = '<!-- boot -->';
const GAME_TAGS = /<script type="module".*?<\/script>|<link rel="(?:modulepreload|stylesheet)".*?>/g;
const PRELOADED_FONTS = /barlow.*latin-\d+-common/;
const WHOLE_LATIN_FONTS = /(latin|vietnamese).*-normal/;
const FELT_FONTS = /display/;

type Bundle = Rolldown.OutputBundle;

/** The files that each mode needs beyond those that the page names. */
type AdapterFiles = Record<'fun' | 'real', string[]>;

/**
 * Arranges the page's start: the loading screen paints with no request, the boot script runs, and then all
 * that the table needs is fetched at once. Each file says what share of the wait it is, for the progress bar.
 */
export function firstLoad(languages: readonly Language[]): Plugin {
  return {
    name: 'first-load',
    transformIndexHtml: {
      order: 'post',
      async handler(html, { bundle }) {
        if (!html.includes(BOOT_MARKER)) return html;
        if (!bundle) {
          // Under `npm run dev` a language's file may have been edited since the start.
          const boot = await bootScript(readLanguages(), {}, { fun: [], real: [] });
          return html.replace(BOOT_MARKER, () => boot);
        }
        const adapters = {
          fun: chunksOf(bundle, 'boot/fun-mode.ts', html),
          real: chunksOf(bundle, 'boot/real-mode.ts', html),
        };
        const { tags, bytes: tagBytes } = downloadTags(html, bundle);
        const boot = await bootScript(languages, bundle, adapters);
        const page = html.replace(GAME_TAGS, '').replace(BOOT_MARKER, () => [boot, ...tags].join('\n'));

        const adapterBytes = Math.max(sizeOf(bundle, adapters.fun), sizeOf(bundle, adapters.real));
        const commonBytes = brotliSize(page) + tagBytes + adapterBytes;
        const loads = languages.map(({ code, json, texts }) => {
          const fonts = extraFonts(bundle, texts);
          const bytes = commonBytes + brotliSize(json) + sizeOf(bundle, fonts);
          const over = `The first load in ${code} is ${bytes} bytes of brotli: over ${BYTE_BUDGET}.`;
          // A translator's new language must build before anyone has cut the fonts for it.
          const wholeFonts = fonts.filter((name) => WHOLE_LATIN_FONTS.test(name));
          if (bytes - sizeOf(bundle, wholeFonts) > BYTE_BUDGET) throw new Error(over);
          if (bytes > BYTE_BUDGET) this.warn(`${over} Add its letters to SUBSETS in scripts/vite/fonts.ts.`);
          return `${code} ${bytes}`;
        });
        this.info(`The first load in bytes of brotli, of ${BYTE_BUDGET}: ${loads.join(', ')}.`);
        return page;
      },
    },
  };
}

/** The tags that fetch what every player needs, each marked with its share of their bytes. */
function downloadTags(html: string, bundle: Bundle): { tags: string[]; bytes: number } {
  const fonts = Object.keys(bundle).filter((name) => PRELOADED_FONTS.test(name));
  const downloads = [
    ...(html.match(GAME_TAGS) ?? []),
    ...fonts.map((name) => `<link rel="preload" as="font" crossorigin href="./${name}">`),
  ].map((tag) => ({ tag, size: sizeOf(bundle, [/"\.\/(.+?)"/.exec(tag)?.[1] ?? '']) }));
  const bytes = downloads.reduce((total, { size }) => total + size, 0);
  const tags = downloads.map(({ tag, size }) =>
    tag.replace(' ', ` data-share="${(size / bytes).toFixed(3)}" `),
  );
  return { tags, bytes };
}

/** The font files that a language needs beyond the preloaded ones. */
function extraFonts(bundle: Bundle, texts: Texts): string[] {
  return fontsFor(JSON.stringify(texts))
    .filter((font) => !PRELOADED_FONTS.test(font))
    .filter((font) => !FELT_FONTS.test(font) || separateLetters(texts['felt.blackjack'] ?? ''))
    .flatMap((font) => Object.keys(bundle).filter((name) => name.includes(font)));
}

/** The files that importing a module fetches, beyond those that the page names. */
function chunksOf(bundle: Bundle, module: string, html: string): string[] {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const entry = chunks.find(({ facadeModuleId }) => facadeModuleId?.endsWith(module));
  if (!entry) throw new Error(`The build made no file for ${module}.`);
  const names = new Set([entry.fileName]);
  for (const name of names) {
    for (const imported of chunks.find(({ fileName }) => fileName === name)?.imports ?? [])
      names.add(imported);
  }
  return [...names].filter((name) => !html.includes(name));
}

function sizeOf(bundle: Bundle, names: readonly string[]): number {
  return names.reduce((total, name) => {
    const file = bundle[name];
    if (!file) throw new Error('index.html names a file that the build did not make');
    return total + brotliSize('code' in file ? file.code : file.source);
  }, 0);
}

function brotliSize(content: string | Uint8Array): number {
  return brotliCompressSync(content).length;
}

function loadingScreenTexts(texts: Texts): Texts {
  const entries = Object.entries(texts).filter(([key]) => key.startsWith('cover.'));
  return Object.fromEntries(entries.map(([key, text]) => [key.slice('cover.'.length), text]));
}

async function bootScript(
  languages: readonly Language[],
  bundle: Bundle,
  adapters: AdapterFiles,
): Promise<string> {
  const byCode = languages.map(({ code, texts }) => [
    code,
    { words: loadingScreenTexts(texts), fonts: extraFonts(bundle, texts) },
  ]);
  const { output } = (await build({
    ...SEPARATE_BUILD,
    define: { LANGUAGES: JSON.stringify(Object.fromEntries(byCode)), ADAPTERS: JSON.stringify(adapters) },
    build: {
      write: false,
      rolldownOptions: { input: 'src/client/boot/inline-script.ts', output: { format: 'iife' } },
    },
  })) as Rolldown.RolldownOutput;
  return `<script>${output[0].code.trim().replaceAll('</', '<\\/')}</script>`;
}
