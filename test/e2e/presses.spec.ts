import { expect, REAL_TIME, test } from './support/table.ts';

const OFFERS = 'AH 9D AS KH KH 8C';
const ELEVENS = '5S 5H 9C 6S 6H 9D TS TH';

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

test('every control that stakes shows its whole price, and Yes to all its even money', async ({
  table,
  page,
}) => {
  const expectPrice = async (action, price) => {
    await expect(table.button(action)).toHaveAccessibleDescription(price);
    await expect(page.locator(`#price-${action}`)).toBeVisible();
  };
  await table.open({ cards: '9S 8D AC AH 9D 8C TH 6S' });
  await table.bet(1000, 0, 2);
  await table.bet(5000, 1, 1);
  await expectPrice('deal', '€120.00');
  await table.press('deal');
  await expectPrice('accept', '€5.00');
  await expectPrice('accept-all', '€55.00 + Even money');
  await table.press('accept-all');
  await table.expectMeters({ bet: 17500 });
  await expectPrice('double', '€10.00');
  await table.press('stand');
  await expectPrice('split', '€100.00');
  await table.press('stand');
  await expectPrice('rebet', '€120.00');
});

// The page's clock is held, so that no slowness of the machine decides what is ready when.
test.describe('on a controlled clock', () => {
  test.use({ ...REAL_TIME, contextOptions: { reducedMotion: 'reduce' } });

  async function dealTwoBoxes(table, cards, options) {
    await table.page.clock.install();
    await table.open({ cards, ...options });
    await table.bet(1000, 0, 1);
    await table.press('deal');
    await table.page.clock.pauseAt((await table.page.evaluate(() => Date.now())) + 5000);
  }

  /** Each gives the two halves of a press at a button's place. */
  const DEVICES = {
    async touch({ page }, button) {
      const [point, screen] = [await middleOf(button), await page.context().newCDPSession(page)];
      const send = (type, touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
      return { down: () => send('touchStart', [point]), up: () => send('touchEnd', []) };
    },
    async mouse({ page }, button) {
      await button.hover();
      return page.mouse;
    },
  };

  for (const [device, action, cards, bet] of [
    ['touch', 'accept', OFFERS, 2000],
    ['mouse', 'double', ELEVENS, 3000],
  ]) {
    test(`a second press of ${action} by ${device} that begins while it is grey does nothing`, async ({
      table,
      page,
    }) => {
      await dealTwoBoxes(table, cards);
      const finger = await DEVICES[device](table, table.button(action));
      await finger.down();
      await finger.up();
      await table.expectPhase('busy');
      await page.clock.runFor(290);
      await finger.down();
      await page.clock.runFor(1500);
      await expect(table.button(action)).toBeEnabled();
      await finger.up();
      await page.clock.runFor(3000);
      await table.expectMeters({ bet });
      await table.button(action).click();
      await table.expectPhase('busy');
    });
  }

  test('Space that went down while the table was busy does not press the button that gets the focus', async ({
    table,
    page,
  }) => {
    await dealTwoBoxes(table, ELEVENS);
    await page.keyboard.press('s');
    await page.keyboard.down('Space');
    await page.clock.runFor(1500);
    await expect(table.button('stand')).toBeFocused();
    await page.keyboard.down('Space');
    await page.keyboard.up('Space');
    await page.clock.runFor(5000);
    await table.expectPhase('play');
  });

  for (const [what, press] of [
    ['a key', ({ page }) => page.keyboard.press('Enter')],
    ['a right click', ({ page }) => page.mouse.click(100, 100, { button: 'right' })],
  ]) {
    test(`a click from a screen reader counts, after ${what} that pressed nothing`, async ({
      table,
      page,
    }) => {
      await dealTwoBoxes(table, ELEVENS);
      await page.keyboard.press('s');
      await press(table);
      await page.clock.runFor(1500);
      await table.expectPhase('play');
      await table.button('double').evaluate((button) => button.click());
      await page.clock.runFor(10_000);
      await table.expectMeters({ bet: 3000 });
    });
  }

  test('Rebet stays away for as long as a finger goes on tapping where No was', async ({ table, page }) => {
    await dealTwoBoxes(table, 'TS TH AC 9S 9H KC');
    const finger = await DEVICES.mouse(table, table.button('decline-all'));
    for (let tap = 0; tap < 10; tap++) {
      await finger.down();
      await finger.up();
      await page.clock.runFor(600);
      await expect(table.button('rebet')).toHaveCount(0);
    }
    await table.expectPhase('settled');
    await page.clock.runFor(200);
    await expect(table.button('rebet')).toBeEnabled();
    await table.expectMeters({ balance: 98000 });
  });

  test('a double click that closes a dialog does not press what lay under it', async ({ table, page }) => {
    await page.setViewportSize({ width: 1000, height: 400 });
    await dealTwoBoxes(table, OFFERS);
    const { x, y } = await middleOf(table.button('accept-all'));
    await table.button('settings').click();
    await page.clock.runFor(500);
    await page.mouse.click(x, y);
    await expect(page.locator('dialog[open]')).toHaveCount(0);
    await page.clock.runFor(300);
    await page.mouse.click(x, y);
    await page.clock.runFor(5000);
    await table.expectPhase('offer');
    await table.expectMeters({ bet: 2000 });
  });
});
