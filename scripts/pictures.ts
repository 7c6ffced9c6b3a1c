import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { Command } from 'commander';
import { preview } from 'vite';
import { isPseudo } from '../src/apps/workbench/pseudo.ts';
import { knownLanguage } from '../src/locale/language.ts';
import { launchOptions } from './browser.ts';

interface Options {
  readonly lang: string;
  readonly size: string;
  readonly out: string;
}

/** Room for the workbench round the screen, so that the screen is not scaled down. */
const MARGIN = 800;

const program = new Command('npm run pictures --')
  .description('write a picture of each state of the game, as context for translators')
  .option('--lang <code>', 'a language under locales/, or en-XA or ar-XB', 'en')
  .option('--size <WxH>', 'the screen in CSS pixels', '1280x720')
  .option('--out <dir>', 'where the folder of pictures goes', 'pictures')
  .parse();

async function writePictures({ lang, size, out }: Options): Promise<void> {
  const [, width, height] = /^([1-9]\d{2,3})x([1-9]\d{2,3})$/.exec(size) ?? [];
  if (!width) throw new Error(`--size must be a width and a height, such as 390x844, not "${size}".`);
  if (!existsSync('dist/web/preview')) throw new Error('There is no built site. Run "npm run build" first.');
  const language = knownLanguage(lang);
  if (language?.toLowerCase() !== lang.toLowerCase().replace('_', '-'))
    throw new Error(`--lang must be a language code, such as de or pt-BR, not "${lang}".`);
  if (!isPseudo(language) && !existsSync(`dist/web/locales/${language}.json`))
    throw new Error(`There is no locales/${language}.json. Import the language into locales/ first.`);
  const server = await preview({
    configFile: false,
    build: { outDir: 'dist/web' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch(launchOptions('canvas'));
  try {
    const page = await browser.newPage({
      viewport: { width: Number(width) + MARGIN, height: Number(height) + MARGIN },
      deviceScaleFactor: Number(width) < 1000 ? 2 : 1,
    });
    await page.goto(
      `${server.resolvedUrls?.local[0] ?? ''}preview/?${new URLSearchParams({ lang, size, measure: 'off' })}`,
    );
    await page.locator('main[aria-busy="false"], .failure').first().waitFor();
    const [failure] = await page.locator('.failure').allTextContents();
    if (failure) throw new Error(failure);
    const folder = join(out, `${language}-${size}`);
    mkdirSync(folder, { recursive: true });
    await page.locator('[name="outlined"]').uncheck();
    let count = 0;
    for (const state of await page.locator('[name="state"]').all()) {
      await state.check();
      await page.locator('main[aria-busy="false"]').waitFor();
      count += await screenshotState(page, join(folder, await state.inputValue()));
    }
    console.log(`Wrote ${count} pictures to ${folder}.`);
  } finally {
    await browser.close();
    await server.close();
  }
}

/** A dialog that scrolls gets a picture of each screenful. Returns how many were taken. */
async function screenshotState(page: Page, stem: string): Promise<number> {
  const frame = page.locator('main iframe:not([hidden])');
  for (let part = 1; ; part++) {
    await frame.screenshot({ path: part === 1 ? `${stem}.png` : `${stem}-${part}.png` });
    const scrolled = await frame.evaluate((iframe: HTMLIFrameElement) => {
      const body = iframe.contentDocument?.querySelector('dialog .body, #transcript, html[data-scrolls]');
      const from = body?.scrollTop;
      body?.scrollBy(0, body.clientHeight * 0.9);
      return body?.scrollTop !== from;
    });
    if (!scrolled) return part;
  }
}

await writePictures(program.opts<Options>()).catch((error: unknown) =>
  program.error(error instanceof Error ? error.message : String(error)),
);
