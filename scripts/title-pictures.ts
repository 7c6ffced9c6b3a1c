// Photographs the built game for the lobby, for operators' own lobbies and for the manual. It finds everything
// by the page's test hooks, so it follows any change of layout.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { chromium, type Browser, type Page } from '@playwright/test';
import { preview } from 'vite';
import english from '../locales/en.json';
import { THEMES } from '../src/config/brand.ts';
import { TITLE_NAMES, type Title } from '../src/config/titles.ts';
import type { Action } from '../src/engine/rules.ts';
import type { SideBetKind } from '../src/engine/side-bets.ts';
import { launchOptions } from './browser.ts';

interface Scene {
  /** The chip on each box, from the right, in cents. */
  readonly bets: readonly number[];
  readonly sideBets?: readonly (readonly [SideBetKind, box: number])[];
  /** In drawing order. */
  readonly cards: string;
  readonly actions?: readonly Action[];
}

interface Size {
  readonly width: number;
  readonly height: number;
}

/** Each stops in mid-round on what sets its title apart, mostly at the middle box, which is what a tile shows. */
const SCENES: Record<Title, Scene> = {
  classic: { bets: [0, 2500], cards: 'KH 6S JS TD' },
  // A pair, which makes three of a kind with the dealer's card.
  'side-bets': {
    bets: [0, 2500],
    sideBets: [
      ['pairs', 1],
      ['poker', 1],
    ],
    cards: 'QD QS QH 7C',
  },
  // The outer boxes lie beyond the tile's edges.
  multihand: { bets: [0, 2500, 5000, 1000, 0], cards: 'AS KD 9C 6S QD JC 9H TD' },
  // The dealer has one card, and eleven may be doubled.
  european: { bets: [0, 5000], cards: '6D QS 5C' },
  'single-deck': { bets: [10000], cards: 'AS 6D 9H TC' },
  // The hand that a player would surrender.
  'atlantic-city': { bets: [0, 2500], cards: 'JS KH 6H 9C' },
  // A pair of eights, split and split again.
  'vegas-strip': { bets: [0, 5000], cards: '8S 6D 8H TC 8D KH 3C QS', actions: ['split', 'split'] },
  // A double after a split.
  'vegas-downtown': { bets: [0, 2500], cards: '9C 5H 9D TS 2H JC KD', actions: ['split', 'double'] },
};

const BANNER_SCENE: Scene = { bets: [0, 10000], cards: 'KH 6S KS TD AS QD', actions: ['split'] };
const MANUAL_SCENE: Scene = { bets: [2500, 5000, 2500], cards: 'AH 9D KS 6C KC 2H QD TS' };

const TILE = { width: 800, height: 600 };
/** Wide, so that the sign with the limits, which differ from one casino to the next, falls outside the tile. */
const TILE_SCREEN = { width: 1400, height: 700 };
const BANNER = { width: 1280, height: 520 };
const WIDE = { width: 1600, height: 900 };
const PHONE = { width: 390, height: 760 };
const FAVICON = { width: 64, height: 64 };
const SIDE_BET_CHIP = 500;

const COVER = 'width:100%;object-fit:cover';
const CANVAS_ALONE =
  '#table * { visibility: hidden !important } #table canvas { visibility: visible !important }';

class Studio {
  readonly #browser: Browser;
  readonly #url: string;

  constructor(browser: Browser, url: string) {
    this.#browser = browser;
    this.#url = url;
  }

  /** Opens a table, and closes it once `use` is done. */
  async atTable<Result>(
    viewport: Size,
    deviceScaleFactor: number,
    query: Record<string, string>,
    use: (page: Page) => Promise<Result>,
  ): Promise<Result> {
    const page = await this.#browser.newPage({ viewport, deviceScaleFactor, reducedMotion: 'reduce' });
    await page.addInitScript(`localStorage['blackjack-table.settings'] = '{"speed":"turbo"}'`);
    await page.goto(`${this.#url}?${new URLSearchParams({ lang: 'en', ...query })}`);
    await page.locator('[data-phase="betting"]').waitFor();
    const result = await use(page);
    await page.close();
    return result;
  }

  /** Lays screenshots out with CSS, and writes the result. */
  async write(file: string, viewport: Size, html: string, quality?: number): Promise<void> {
    const page = await this.#browser.newPage({ viewport });
    await page.setContent(
      `<body style="margin:0;height:100vh;display:flex;overflow:hidden;background:${quality ? '#0a0807' : 'none'}">${html}`,
    );
    const picture = await page.screenshot(quality ? { type: 'jpeg', quality } : { omitBackground: true });
    await page.close();
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, picture);
    console.log(`${file}: ${Math.round(picture.length / 1000)} kB`);
  }
}

function image(png: Buffer, style: string): string {
  return `<img style="${style}" src="data:image/png;base64,${png.toString('base64')}">`;
}

function dealing({ cards }: Scene): Record<string, string> {
  return { mode: 'preview', cards: cards.replaceAll(' ', ',') };
}

async function pickChip(page: Page, value: number): Promise<void> {
  const chips = page.locator('[data-chip]');
  const wanted = page.locator(`[data-chip="${value}"]`);
  while ((await wanted.count()) === 0) {
    const lower = value < Number(await chips.first().getAttribute('data-chip'));
    await page.locator(`[data-action="${lower ? 'lower' : 'higher'}-chips"]`).click();
  }
  await wanted.click();
}

async function placeBets(page: Page, { bets, sideBets = [] }: Scene): Promise<void> {
  for (const [box, chip] of bets.entries()) {
    if (chip === 0) continue;
    await pickChip(page, chip);
    await page.locator(`[data-box="${box}"]`).click();
  }
  for (const [kind, box] of sideBets) {
    await pickChip(page, SIDE_BET_CHIP);
    await page.locator(`[data-side-bet="${kind}"][data-for-box="${box}"]`).click();
  }
}

async function play(page: Page, { actions = [] }: Scene): Promise<void> {
  for (const action of ['deal', ...actions]) {
    await page.locator(`[data-action="${action}"]`).click();
    await page.locator('[data-phase="play"]').waitFor();
  }
  await page.mouse.move(0, 0);
  await page.evaluate('document.activeElement.blur()');
}

/** The felt without the controls: from the top of the canvas to a little under the lowest box. */
async function photographFelt(page: Page): Promise<Buffer> {
  const boxes = await Promise.all((await page.locator('[data-box]').all()).map((box) => box.boundingBox()));
  const { width, height } = page.viewportSize() ?? WIDE;
  const bottom = Math.max(...boxes.map((box) => (box ? box.y + box.height : 0)));
  const clip = { x: 0, y: 0, width, height: Math.min(height, bottom + 0.03 * height) };
  return page.screenshot({ clip, style: CANVAS_ALONE });
}

async function writeTitle(studio: Studio, table: Title): Promise<void> {
  const scene = SCENES[table];
  const query = { table, ...dealing(scene) };
  const [empty, dealt] = await studio.atTable(TILE_SCREEN, 1.5, query, async (page) => {
    await placeBets(page, scene);
    const before = await photographFelt(page);
    await play(page, scene);
    return [before, await photographFelt(page)];
  });
  await studio.write(`assets/titles/${table}.jpg`, TILE, image(dealt, COVER), 72);
  // A lobby lays its own text or the game's frame over this, so it is out of focus and dim.
  const dim = `${COVER};scale:1.12;filter:blur(14px) brightness(0.7) saturate(1.2)`;
  await studio.write(`assets/titles/${table}-background.jpg`, WIDE, image(empty, dim), 60);
}

/** The hands of the classic table from close by, at an angle. */
async function writeBanner(studio: Studio): Promise<void> {
  const query = { table: 'classic', ...dealing(BANNER_SCENE) };
  const felt = await studio.atTable(TILE_SCREEN, 2, query, async (page) => {
    await placeBets(page, BANNER_SCENE);
    await play(page, BANNER_SCENE);
    return photographFelt(page);
  });
  const angle = `${COVER};transform-origin:50% 78%;transform:translateY(-19%) rotate(-7deg) scale(1.7)`;
  await studio.write('assets/titles/banner.jpg', BANNER, image(felt, angle), 70);
}

async function writeFavicon(studio: Studio): Promise<void> {
  const chip = await studio.atTable(TILE_SCREEN, 3, {}, async (page) => {
    // The picked chip is raised and lit.
    await pickChip(page, 100);
    return page.locator('[data-chip="500"]').screenshot();
  });
  // The button is a little larger than its chip.
  const round = `${COVER};scale:1.3;clip-path:circle(38%)`;
  await studio.write('assets/favicon.png', FAVICON, image(chip, round));
}

async function writeManualPictures(studio: Studio): Promise<void> {
  const photograph = async (page: Page): Promise<Buffer> => {
    await placeBets(page, MANUAL_SCENE);
    await play(page, MANUAL_SCENE);
    await page.getByText(english.felt.preview, { exact: true }).evaluate((tag) => tag.remove());
    return page.screenshot();
  };
  const table = await studio.atTable(WIDE, 1, dealing(MANUAL_SCENE), photograph);
  await studio.write('docs/table.jpg', WIDE, image(table, ''), 82);

  const gap = 6;
  const phones: string[] = [];
  for (const theme of THEMES) {
    const phone = await studio.atTable(PHONE, 2, { theme, ...dealing(MANUAL_SCENE) }, photograph);
    phones.push(image(phone, `width:${PHONE.width}px;border:${gap}px solid #000`));
  }
  const size = { width: THEMES.length * (PHONE.width + 2 * gap), height: PHONE.height + 2 * gap };
  await studio.write('docs/themes.jpg', size, phones.join(''), 82);
}

const JOBS = new Map<string, (studio: Studio) => Promise<void>>([
  ...TITLE_NAMES.map((title) => [title, (studio: Studio) => writeTitle(studio, title)] as const),
  ['banner', writeBanner],
  ['favicon', writeFavicon],
  ['manual', writeManualPictures],
]);

async function writePictures(names: readonly string[]): Promise<void> {
  const unknown = names.find((name) => !JOBS.has(name));
  if (unknown) throw new Error(`There is no picture "${unknown}". Use: ${[...JOBS.keys()].join(', ')}.`);
  if (!existsSync('dist/web/index.html'))
    throw new Error('There is no built site. Run "npm run build" first.');
  const server = await preview({
    configFile: false,
    build: { outDir: 'dist/web' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch(launchOptions('canvas'));
  try {
    const studio = new Studio(browser, server.resolvedUrls?.local[0] ?? '');
    for (const [name, write] of JOBS) if (names.length === 0 || names.includes(name)) await write(studio);
  } finally {
    await browser.close();
    await server.close();
  }
}

await writePictures(process.argv.slice(2));
