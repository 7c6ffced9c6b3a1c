import { expectNoAxeViolations } from './support/axe.ts';
import { test } from './support/server.ts';
import { expect } from './support/table.ts';

const QUIET = { speed: 'turbo', muted: true };
const notice = (page) => page.locator('[data-notice]');
const setting = (page, name) => page.locator(`input[name="${name}"]`);
const recent = (page) => page.locator('[data-recent]');

test.use({ viewport: { width: 360, height: 640 } });

test('a regular doubles a bet, reads the result, puts the bet back, and starts another with a tap', async ({
  table,
  page,
}) => {
  await table.open({ cards: 'AS TS AH KD 9D 7C' });
  await table.bet(500, 0, 1);
  await table.press('double-bet double-bet undo');
  await table.expectMeters({ bet: 2000 });
  await table.press('deal accept decline stand');
  await expect(page.locator('[data-plaque]')).toHaveText('Net Win+€20.00Staked€20.00Returned€40.00');
  await table.expectMeters({ win: 4000 });
  await expect(recent(page)).toHaveText(['+20']);
  await expectNoAxeViolations(page, 'result');

  await page.locator('[data-enlarge="1"]').click();
  await expect(page.locator('[data-enlarge="1"]')).toHaveAttribute('aria-pressed', 'true');
  await page.locator('[data-box="2"]').click();
  await table.expectPhase('betting');
  await table.expectMeters({ bet: 500, balance: 102000 });
  await table.expectChipsOn([2]);
  await table.press('clear last-bets');
  await table.expectMeters({ bet: 2000, balance: 102000 });
  await table.expectChipsOn([0, 1]);
});

test('a doubtful move needs a second press, by pointer or key, and any other move does not', async ({
  table,
  page,
}) => {
  await table.open({ cards: '5S TS 6H 4D 7D TC 2C 9S', settings: { ...QUIET, confirmMoves: true } });
  await table.bet(1000, 0, 1);
  await table.press('deal');
  await page.keyboard.press('s');
  await expect(notice(page)).toHaveText(/^You have 9, .* “Stand” again/);
  await table.waitUntilIdle();
  await expectNoAxeViolations(page, 'question');
  await page.keyboard.press('s');
  await expect(page.locator('.turn')).toContainText('with 17');
  await table.waitUntilIdle();
  // In one task, as no slowness of the machine can then part the two halves of the double click.
  await table.button('hit').evaluate((hit) => [hit.click(), hit.parentElement.click()]);
  await table.waitUntilIdle();
  await expect(notice(page)).toHaveText(/^You have 17, .* “Hit” again/);
  await table.press('hit');
  await expect(page.locator('.turn')).toContainText('with 19');
  await table.press('hit');
  await expect(notice(page)).toHaveText(/^You have 19/);
  await table.press('stand');
  await table.expectPhase('settled');
});

test('two tabs keep each other’s settings, the release’s among them, and a left hand gets its buttons', async ({
  table,
  page,
  context,
}) => {
  const released = { version: 1, ...QUIET, soundtrack: 'none', effectsVolume: 35, shortcuts: true };
  await table.open({ settings: released });
  const other = await context.newPage();
  await other.goto(page.url());
  await other.locator('[data-action="settings"]').click();
  await expect(setting(other, 'confirmMoves'), 'on by default in fun mode').toBeChecked();
  await setting(other, 'confirmMoves').uncheck();

  const sideOf = async (action) => ((await table.button(action).boundingBox()).x < 100 ? 'left' : 'right');
  expect([await sideOf('clear'), await sideOf('deal')]).toEqual(['left', 'right']);
  await table.press('settings');
  await setting(page, 'leftHanded').check();
  await expect(setting(other, 'leftHanded')).toBeChecked();
  await other.close();
  await page.reload();
  await table.expectPhase('betting');
  expect([await sideOf('clear'), await sideOf('deal')]).toEqual(['right', 'left']);
  expect(await page.evaluate(() => JSON.parse(localStorage['blackjack-table.settings']))).toMatchObject({
    ...released,
    confirmMoves: false,
    leftHanded: true,
  });
});

test('with real money the round’s id is in view, also after a reload, and no move is asked about', async ({
  table,
  page,
  openRealMode,
}) => {
  await openRealMode({ cards: '5S TH 4D KC' });
  await table.bet(1000, 1);
  const reply = page.waitForResponse(/commands/);
  await table.press('deal');
  const { id } = (await (await reply).json()).round;
  await expect(page.getByText(id)).toBeVisible();
  await page.reload();
  await table.press('stand');
  await expect(recent(page)).toHaveText(['-10']);
  await expect(page.getByText(id)).toBeVisible();
});

test('full screen is offered only where the browser allows it', async ({ table, page }) => {
  await table.open();
  for (const on of [true, false]) {
    await table.press('full-screen');
    await expect(table.button('full-screen')).toHaveAttribute('aria-pressed', `${on}`);
    expect(await page.evaluate(() => Boolean(document.fullscreenElement))).toBe(on);
  }
  await page.setContent(`<iframe src="${table.url()}" allow="fullscreen 'none'" height="560"></iframe>`);
  table.game = page.frameLocator('iframe');
  await expect(table.button('settings')).toBeVisible();
  await expect(table.button('full-screen')).toHaveCount(0);
});

test('the tools that a narrow bar has no room for are in the settings', async ({ table, page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await table.open({ lobbyUrl: 'https://casino.example/', depositUrl: 'https://casino.example/pay' });
  await expect(page.locator('.toolbar button')).toHaveCount(5);
  await table.press('settings');
  await expect(page.getByRole('dialog').locator('[data-action="full-screen"]')).toBeVisible();
  await table.press('review');
  await expect(page.locator('[data-dialog="review"]')).toBeVisible();
});

test('every figure stays true under a page translator', async ({ table, page }) => {
  // As Chrome's does, though it heeds no `translate="no"`, and marks the texts that it has taken.
  const translate = () =>
    page.evaluate(() => {
      const walker = document.createTreeWalker(document.getElementById('controls'), NodeFilter.SHOW_TEXT);
      const texts = [];
      while (walker.nextNode()) texts.push(walker.currentNode);
      for (const text of texts.filter(({ parentElement }) => !parentElement.closest('font')))
        text.replaceWith(Object.assign(document.createElement('font'), { textContent: `${text.data}°` }));
    });
  const jurisdiction = { netPosition: true };
  await table.open({ cards: 'TS 9S AH 7D TD 7C', config: { table: { jurisdiction } } });
  await table.bet(2500, 0);
  await translate();
  await table.bet(1000, 1);
  await expect(page.locator('[data-price]')).toHaveText('€35.00');
  await table.press('deal');
  await translate();
  await table.press('decline');
  await expect(page.locator('[data-plaque]')).toHaveText('Insurance?°It costs €5.00');
  await table.press('decline');
  await translate();
  await table.press('stand');
  await expect(page.locator('.turn')).toHaveText('Middle box: your turn, with 19 against 1 or 11.');
  await table.press('stand');
  await expect(page.locator('[data-meter]')).toHaveText(['€985.00', '€35.00°', '€20.00']);
  await expect(page.locator('[data-figure="net"]')).toHaveText('Net position -€15.00');
  const translatable = (selector) => page.locator(selector).evaluate((text) => text.translate);
  expect(await translatable('[data-meter="balance"] bdi')).toBe(false);
  expect(await translatable('[data-action="rebet"] bdi')).toBe(true);

  await table.press('settings');
  await expect(setting(page, 'muted')).toBeVisible();
  await translate();
  await page.locator('select[name="language"]').selectOption('de');
  await expect(page.locator('label', { has: setting(page, 'leftHanded') })).toHaveText(
    'Anordnung für Linkshänder',
  );
});

test('shortcuts go by the letter on a Latin keyboard, and by the place on any other', async ({
  table,
  page,
}) => {
  async function type(key, code, shiftKey = false) {
    await page.locator('body').dispatchEvent('keydown', { key, code, shiftKey });
    await table.waitUntilIdle();
  }
  await table.open({ cards: 'TS TH TD 6H 7S 8H 9D TC 2C 9S' });
  // French, without Shift and with it, and Persian.
  await type('&', 'Digit1');
  await type('2', 'Digit2', true);
  await type('۳', 'Digit3');
  // Dvorak has X where a US keyboard has B, and G at its U.
  await type('x', 'KeyB');
  await type('g', 'KeyU');
  await table.expectMeters({ bet: 600, balance: 99400 });
  const turn = page.locator('.turn');
  // Dvorak's O is at the place of S, and is no shortcut.
  await type('o', 'KeyS');
  await expect(turn).toContainText('Right box');
  await type('س', 'KeyS');
  await expect(turn).toContainText('Middle box');
  // A Hindi vowel sign, which is no letter.
  await type('े', 'KeyS');
  await expect(turn).toContainText('Left box');
  await type('s', 'Semicolon');
  await table.expectPhase('settled');
  await type('لا', 'KeyB');
  await table.expectPhase('betting');
  await type('؟', 'Slash', true);
  await expect(page.locator('[data-dialog="rules"]')).toBeVisible();
});

test('the hint’s figures never show without the line that says what they are', async ({ table, page }) => {
  await page.clock.install();
  await table.open({
    cards: 'TS AH 9D 7C',
    config: { table: { currencies: { EUR: { funBalance: 1200 } } } },
  });
  await table.bet(1000, 1);
  await table.press('deal hint');
  await expect(notice(page)).toContainText('average results, not prices');
  await page.clock.fastForward(60_000);
  await expect(notice(page)).toContainText('average results, not prices');
  await expect(page.locator('[data-worth]')).toBeVisible();
  await table.button('accept').click({ force: true });
  await expect(notice(page)).toHaveAttribute('data-notice', 'cannot-afford');
  await expect(page.locator('[data-worth]')).toHaveCount(0);
});

test('under forced colours, light or dark, every word and icon stands out from what is behind it', async ({
  table,
  page,
}) => {
  async function expectLegible(step) {
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ forcedColors: 'active', colorScheme });
      const screenshot = await table.screenshot();
      const marks = await page.locator('.app :is(.icon, bdi, .mode, dt)').evaluateAll((all) =>
        all.map((mark) => ({
          name: mark.closest('[data-action]')?.dataset.action ?? mark.textContent,
          ink: getComputedStyle(mark).color.match(/\d+/g).map(Number),
          ...mark.getBoundingClientRect().toJSON(),
        })),
      );
      const lightness = ([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b;
      const faint = marks.filter(({ x, y, width, height, ink }) => {
        const pixels = screenshot.patch({ x, y }, [0, 0, width, height]).flat();
        const apart = pixels.filter((pixel) => Math.abs(lightness(pixel) - lightness(ink)) > 120);
        return apart.length < pixels.length * 0.4;
      });
      expect(marks.length).toBeGreaterThan(15);
      expect(
        faint.map(({ name }) => name),
        `${step}, ${colorScheme}`,
      ).toEqual([]);
    }
  }
  await table.open({ cards: 'TS 6H 9D TC 2C' });
  await table.bet(1000, 1);
  await expectLegible('betting');
  await table.press('deal');
  await expectLegible('play');
  await table.press('stand');
  await expectLegible('result');
});
