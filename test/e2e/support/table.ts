import { test as base, expect } from '@playwright/test';
import { shownRoundOf } from '../../../src/client/game/shown-round.ts';
import { compose } from '../../../src/client/scene/compose.ts';
import { DEFAULT_RULES, replay, viewOf } from '../../../src/engine/index.ts';
import { settingFor } from '../../client/setting.ts';
import {
  isDarkInk,
  isFelt,
  isLightInk,
  isRed,
  Screenshot,
  recognizeText,
  referenceShapes,
} from './screenshot.ts';
import { serveSite } from './site.ts';
import { speedUpClocks } from './time-scale.ts';

export { expect };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
/** For tests of motion, of pacing, and of anything that the page times by its clock. */
export const REAL_TIME = { timeScale: 1 };

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
const TOTALS = Array.from({ length: 29 }, (_, index) => `${index + 2}`);
const words = (text) => text.split(/\s+/).filter(Boolean);

/** Plays the game through its controls, and looks at its canvas. */
class Table {
  constructor(page, site) {
    this.page = page;
    this.site = site;
    /** The page, or the frame that holds the game. */
    this.game = page;
  }

  url({ cards, ...query } = {}) {
    this.language = query.lang ?? 'en';
    this.cards = words(cards ?? '');
    const preview = cards ? { mode: 'preview', cards: this.cards.join() } : {};
    return `${this.site.url}?${new URLSearchParams({ ...preview, ...query })}`;
  }

  /** Muted unless `settings` says otherwise, because making the sounds costs a fifth of a short test. */
  async open({ config, settings = { speed: 'turbo', muted: true }, phase = 'betting', ...query } = {}) {
    if (config) this.site.overrides.set('config.json', JSON.stringify({ preview: true, ...config }));
    if (settings) {
      await this.page.addInitScript((stored) => {
        localStorage['blackjack-table.settings'] ??= stored;
      }, JSON.stringify(settings));
    }
    await this.page.goto(this.url(query));
    await this.expectPhase(phase);
  }

  async expectPhase(phase) {
    await expect(this.game.locator('html')).toHaveAttribute('data-phase', phase);
  }

  async waitUntilIdle() {
    await this.game.waitForFunction(() => document.documentElement.dataset.phase !== 'busy', null, {
      polling: 30,
    });
  }

  button(action) {
    return this.game.locator(`[data-action="${action}"]`);
  }

  async bet(chip, ...boxes) {
    await this.game.locator(`[data-chip="${chip}"]`).click();
    for (const box of boxes) await this.game.locator(`[data-box="${box}"]`).click();
  }

  /** Adds the picked chip. */
  async sideBet(kind, box) {
    await this.game.locator(`[data-side-bet="${kind}"][data-for-box="${box}"]`).click();
  }

  async press(actions) {
    for (const action of words(actions)) {
      await this.button(action).click();
      await this.waitUntilIdle();
    }
  }

  /** Declines and stands until the round is over, however the cards fall. */
  async finishRound() {
    while ((await this.button('new-bet').count()) === 0) {
      await this.press((await this.button('decline').count()) > 0 ? 'decline' : 'stand');
    }
  }

  async expectMeters(meters) {
    for (const [name, amount] of Object.entries(meters)) {
      await expect(this.game.locator(`[data-meter="${name}"]`)).toHaveAttribute('data-amount', `${amount}`);
    }
  }

  async screenshot() {
    return new Screenshot(await this.page.screenshot(), this.page.viewportSize().width);
  }

  setting() {
    const { width, height } = this.page.viewportSize();
    return settingFor(width, height, this.language);
  }

  /** Where the pieces of a round belong. It says where to look; what is there is read from the pixels. */
  async piecesAfter(bets, actions) {
    const { round } = replay({ rules: DEFAULT_RULES, bets, cards: this.cards, actions: words(actions) });
    return compose(await this.setting(), { slip: [], rail: null, round: shownRoundOf(viewOf(round)) });
  }

  /** Each seat's cards, as rank and colour: `{ dealer: 'Qr ##', '0a': 'Ab 10r' }`. `##` is a card's back. */
  async expectCards(bets, actions, expected) {
    const cards = (await this.piecesAfter(bets, actions)).filter(({ key }) => key.startsWith('card'));
    const ranks = await referenceShapes(this.game, RANKS, 26 / 37);
    const look = async () => {
      const screenshot = await this.screenshot();
      const seats = {};
      for (const card of cards) {
        const index = screenshot.patch(
          card,
          [-0.5, -0.7, -0.18, -0.295].map((share) => share * card.art.size),
        );
        const field = screenshot
          .patch(
            card,
            [-0.4, -0.6, -0.2, -0.3].map((share) => share * card.art.size),
          )
          .flat();
        const ink = index.flat().filter(isDarkInk);
        const colour = ink.filter(isRed).length > ink.length / 2 ? 'r' : 'b';
        const faceDown = field.filter(([r, g]) => r > g + 40).length > field.length * 0.75;
        const seat = card.key.split(' ')[1];
        seats[seat] =
          `${seats[seat] ?? ''} ${faceDown ? '##' : recognizeText(index, isDarkInk, ranks, 0.04) + colour}`.trim();
      }
      return seats;
    };
    await expect.poll(look).toEqual(expected);
  }

  /** The words on tags, by key: `{ 'total 0a': '18' }`, or `'18|Win'` for a tag in two parts. */
  async expectTags(pieces, expected, otherTexts = []) {
    const candidates = await referenceShapes(this.game, [
      ...new Set([...TOTALS, ...otherTexts, ...Object.values(expected).flatMap((text) => text.split('|'))]),
    ]);
    const look = async () => {
      const screenshot = await this.screenshot();
      return Object.fromEntries(
        Object.keys(expected).map((key) => {
          const tag = pieces.find((piece) => piece.key === key);
          const parts = partsOf(screenshot, tag, expected[key].split('|'), candidates);
          const read = parts.map((patch, index) => {
            const onGold = index === parts.length - 1 && tag.art.tone.match(/good|paid/);
            return recognizeText(patch, onGold ? isDarkInk : isLightInk, candidates);
          });
          return [key, read.join('|')];
        }),
      );
    };
    await expect.poll(look).toEqual(expected);
  }

  /** Which boxes have chips on them. */
  async expectChipsOn(boxes) {
    const { layout } = await this.setting();
    const look = async () => {
      const screenshot = await this.screenshot();
      return layout.boxes.flatMap((box, number) => {
        const middle = screenshot
          .patch(
            box,
            [-0.3, -0.15, 0.3, 0.15].map((share) => share * layout.chip),
          )
          .flat();
        return middle.filter(([r]) => r > 190).length > middle.length / 2.5 ? number : [];
      });
    };
    await expect.poll(look).toEqual(boxes);
  }

  async expectNoCards() {
    const { layout } = await this.setting();
    const look = async () => {
      const screenshot = await this.screenshot();
      return [layout.dealer, layout.boxes[0].zone, layout.boxes[2].zone].map(({ x, y, width, height }) =>
        isFelt(screenshot.colourAt({ x: x + width / 2, y: y + height - layout.card * 1.1 })),
      );
    };
    await expect.poll(look).toEqual([true, true, true]);
  }
}

/** The parts of a tag that its texts should fill. Longer or shorter text would read as something else. */
function partsOf(screenshot, tag, texts, candidates) {
  const { size, maxWidth } = tag.art;
  const widths = texts.map(
    (text) => candidates.find(([candidate]) => candidate === text)[1].width * size * 0.7,
  );
  const patch = (middle, half) =>
    screenshot.patch(tag, [middle - half, -size * 0.4, middle + half, size * 0.47]);
  if (texts.length === 1) return [patch(0, Math.min(widths[0] / 2, maxWidth / 2 - size * 0.17) + size * 0.1)];
  const [lead, text] = widths;
  const gap = 1.4 * Math.min(size * 0.4, (maxWidth - lead - text) / 3.4);
  return [patch(-(text + gap) / 2, lead / 2 + size * 0.14), patch((lead + gap) / 2, text / 2 + size * 0.14)];
}

/** The page fetches files after it is playable, so a test may stop its server in the middle of one. */
function isCutOffDownload(message) {
  const cutOff = /ERR_(CONNECTION_REFUSED|CONNECTION_RESET|EMPTY_RESPONSE)/.test(message.text());
  return cutOff && !message.location().url.includes('/v1/');
}

export const test = base.extend({
  // Without a GPU, every pixel costs. A test that reads the canvas may ask for PHONE or DESKTOP.
  viewport: { width: 800, height: 450 },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },
  /** Any console error fails a test, unless the test has listed it here. */
  expectedErrors: [null, { option: true }],
  timeScale: [50, { option: true }],
  table: async ({ page, site, expectedErrors, timeScale }, use) => {
    if (timeScale !== 1) await page.addInitScript(speedUpClocks, { scale: timeScale, since: Date.now() });
    const errors = [];
    page.on('console', (message) => {
      if (message.type() === 'error' && !isCutOffDownload(message)) errors.push(message.text());
    });
    page.on('pageerror', (error) => errors.push(error.stack));
    await use(new Table(page, site));
    expect(errors.filter((error) => !expectedErrors?.test(error))).toEqual([]);
  },
});
