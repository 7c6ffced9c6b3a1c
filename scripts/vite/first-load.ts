import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { build, type Plugin, type Rolldown } from 'vite';
import { separateLetters } from '../../src/client/scene/art/curved-text.ts';
import { directionOf } from '../../src/locale/language.ts';
import type { Texts } from '../../src/locale/texts.ts';
import { fontsFor } from './fonts.ts';
import { gameTexts, readLanguages, type Language } from './locales.ts';
import { SEPARATE_BUILD } from './pages.ts';

/** Brotli bytes until the table takes a bet, for any title, mode, renderer and shipped language. */
const BYTE_BUDGET = 230_000;

const BOOT_MARKER = '<!-- boot -->';
const GAME_TAGS = /<script type="module".*?<\/script>|<link rel="(?:modulepreload|stylesheet)".*?>/g;
const PRELOADED_FONTS = /barlow.*latin-\d+-common/;
const WHOLE_LATIN_FONTS = /(latin|vietnamese).*-normal/;
const FELT_FONTS = /display/;

/** What can be shown before a language's own file has arrived. */
const INLINE_TEXTS = ['title', 'loading', 'retry', 'load', 'config', 'address', 'browser'];

/** The inline script fetches one of the modes, and one of the renderers. */
const MODES = { fun: 'boot/fun-mode.ts', real: 'boot/real-mode.ts' };
const RENDERERS = { webgl: 'scene/webgl-renderer.ts', canvas: 'scene/canvas-renderer.ts' };

type Bundle = Rolldown.OutputBundle;
type Scripts = Record<string, string>;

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
          const boot = await bootScript(readLanguages(), {}, {});
          return html.replace(BOOT_MARKER, () => boot);
        }
        const [modes, renderers] = [scriptsOf(bundle, MODES), scriptsOf(bundle, RENDERERS)];
        for (const name of Object.values(renderers)) refuseIfWaitsForGame(bundle, name);
        const { tags, bytes: tagBytes } = await downloadTags(html, bundle);
        const boot = await bootScript(languages, bundle, { ...modes, ...renderers });
        const page = html.replace(GAME_TAGS, '').replace(BOOT_MARKER, () => [boot, ...tags].join('\n'));

        const largest = async (scripts: Scripts): Promise<number> =>
          Math.max(...(await sizesOf(bundle, Object.values(scripts))));
        const commonBytes =
          tagBytes + sum(await Promise.all([brotliSize(page), largest(modes), largest(renderers)]));
        const loads = languages.map(async ({ code, json, texts }) => {
          const fonts = extraFonts(bundle, texts);
          const bytes = commonBytes + (await brotliSize(json)) + sum(await sizesOf(bundle, fonts));
          const over = `The first load in ${code} is ${bytes} bytes of brotli: over ${BYTE_BUDGET}.`;
          // A translator's new language must build before anyone has cut the fonts for it.
          const wholeFonts = fonts.filter((name) => WHOLE_LATIN_FONTS.test(name));
          if (bytes - sum(await sizesOf(bundle, wholeFonts)) > BYTE_BUDGET) throw new Error(over);
          if (bytes > BYTE_BUDGET) this.warn(`${over} Add its letters to SUBSETS in scripts/vite/fonts.ts.`);
          return `${code} ${bytes}`;
        });
        const report = (await Promise.all(loads)).join(', ');
        this.info(`The largest first load in bytes of brotli, of ${BYTE_BUDGET}: ${report}.`);
        return page;
      },
    },
  };
}

/** The tags that fetch what every player needs, each marked with its share of their bytes. */
async function downloadTags(html: string, bundle: Bundle): Promise<{ tags: string[]; bytes: number }> {
  const fonts = Object.keys(bundle).filter((name) => PRELOADED_FONTS.test(name));
  const tags = [
    // deferred.ts adds the styles of what is loaded later to this sheet.
    ...(html.match(GAME_TAGS) ?? []).map((tag) => tag.replace('rel="stylesheet"', '$& id="styles"')),
    ...fonts.map((name) => `<link rel="preload" as="font" crossorigin href="./${name}">`),
  ];
  const sizes = await sizesOf(
    bundle,
    tags.map((tag) => /"\.\/(.+?)"/.exec(tag)?.[1] ?? ''),
  );
  const bytes = sum(sizes);
  const share = (index: number): string => ((sizes[index] ?? 0) / bytes).toFixed(3);
  return { tags: tags.map((tag, index) => tag.replace(' ', ` data-share="${share(index)}" `)), bytes };
}

/** The font files that a language needs beyond the preloaded ones, for the felt of any title. */
function extraFonts(bundle: Bundle, texts: Texts): string[] {
  const names = Object.entries(texts).flatMap(([key, text]) => (key.startsWith('game.') ? text : []));
  const payouts = [texts['felt.blackjack'], texts['felt.insurance']].join().toUpperCase();
  const felt = [...names, payouts].filter(separateLetters).join();
  return [
    ...fontsFor(JSON.stringify(gameTexts(texts))).filter((font) => !FELT_FONTS.test(font)),
    ...fontsFor(felt).filter((font) => FELT_FONTS.test(font)),
  ]
    .filter((font) => !PRELOADED_FONTS.test(font))
    .flatMap((font) => Object.keys(bundle).filter((name) => name.includes(font)));
}

/** The file that the build made of each module. */
function scriptsOf(bundle: Bundle, modules: Scripts): Scripts {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  return Object.fromEntries(
    Object.entries(modules).map(([name, module]) => {
      const chunk = chunks.find(({ facadeModuleId }) => facadeModuleId?.endsWith(module));
      if (!chunk) throw new Error(`The build made no file for ${module}.`);
      return [name, chunk.fileName];
    }),
  );
}

function refuseIfWaitsForGame(bundle: Bundle, renderer: string): void {
  if ((bundle[renderer] as Rolldown.OutputChunk).code.includes('./index-'))
    throw new Error(
      `${renderer} imports the game, so it cannot start early. See PIXI_CORE in vite.config.ts.`,
    );
}

function sizesOf(bundle: Bundle, names: readonly string[]): Promise<number[]> {
  return Promise.all(
    names.map(async (name) => {
      const file = bundle[name];
      if (!file) throw new Error('index.html names a file that the build did not make');
      const content = 'code' in file ? file.code : file.source;
      return name.endsWith('.woff2') ? content.length : brotliSize(content);
    }),
  );
}

async function brotliSize(content: string | Uint8Array): Promise<number> {
  return (await promisify(brotliCompress)(content)).length;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

async function bootScript(languages: readonly Language[], bundle: Bundle, scripts: Scripts): Promise<string> {
  const byCode = languages.map(({ code, texts }) => [
    code,
    {
      words: Object.fromEntries(INLINE_TEXTS.map((key) => [key, texts[`cover.${key}`]])),
      direction: directionOf(code),
      fonts: extraFonts(bundle, texts),
    },
  ]);
  const { output } = (await build({
    ...SEPARATE_BUILD,
    define: { LANGUAGES: JSON.stringify(Object.fromEntries(byCode)), SCRIPTS: JSON.stringify(scripts) },
    build: {
      write: false,
      target: 'es2015',
      rolldownOptions: { input: 'src/client/boot/inline-script.ts', output: { format: 'iife' } },
    },
  })) as Rolldown.RolldownOutput;
  return `<script>${output[0].code.trim().replaceAll('</', '<\\/')}</script>`;
}
