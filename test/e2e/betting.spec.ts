import { railSlot } from '../../src/client/layout/controls.ts';
import { DESKTOP, expect, PHONE, test } from './support/table.ts';

const inView = (page) =>
  page.locator('[data-chip]').evaluateAll((chips) => chips.map(({ dataset }) => +dataset.chip));
const notice = (page) => page.locator('[data-notice]');
const euro = (currency) => ({ table: { currencies: { EUR: currency } } });

test('undo takes back one chip at a time, and clear takes back all', async ({ table }) => {
  await table.open();
  for (const action of ['undo', 'clear', 'deal']) await expect(table.button(action)).toBeDisabled();
  await table.bet(500, 0, 2);
  await table.bet(2500, 0);
  await table.expectMeters({ bet: 3500, balance: 100000 });
  await table.press('undo');
  await table.expectMeters({ bet: 1000 });
  await table.press('undo');
  await table.expectMeters({ bet: 500 });
  await table.expectChipsOn([0]);
  await table.bet(100, 1, 2);
  await table.press('clear');
  await table.expectMeters({ bet: 0 });
  await table.expectChipsOn([]);
});

test.describe('on a desktop', () => {
  test.use(DESKTOP);

  test('the arrows and the wheel show further chips, and the picked one stays', async ({ table, page }) => {
    await table.open();
    expect(await inView(page)).toEqual([100, 500, 1000, 2500, 5000]);
    await table.press('lower-chips');
    expect(await inView(page)).toEqual([50, 100, 500, 1000, 2500]);
    await expect(table.button('lower-chips')).toBeDisabled();
    await table.press('higher-chips higher-chips higher-chips');
    expect(await inView(page)).toEqual([100, 2500, 5000, 10000, 50000]);
    await expect(page.locator('[data-chip][aria-pressed=true]')).toHaveAttribute('data-chip', '100');

    const { layout } = await table.setting();
    const { x, y } = railSlot(layout.controls, 4, 5);
    const purple = async () =>
      (await table.screenshot())
        .patch({ x, y }, [-24, -24, 24, 24])
        .flat()
        .filter(([r, g, b]) => b > g + 60 && r > g + 20).length;
    await expect.poll(purple, 'the 500 chip is drawn under its button').toBeGreaterThan(500);

    await page.mouse.move(x, y);
    await page.mouse.wheel(0, -100);
    await expect.poll(() => inView(page)).toEqual([100, 1000, 2500, 5000, 10000]);
    await expect.poll(purple).toBe(0);
  });
});

for (const [held, viewport, swipedTo] of [
  ['upright', PHONE.viewport, 2],
  ['sideways', { width: 844, height: 300 }, 0],
]) {
  test.describe(`on a phone held ${held}`, () => {
    test.use({ ...PHONE, viewport });

    test('a swipe moves the chips and picks none', async ({ table, page, context }) => {
      await table.open();
      await table.bet(2500);
      const { layout } = await table.setting();
      const [from, to] = [4, swipedTo].map((slot) => railSlot(layout.controls, slot, 5));
      const screen = await context.newCDPSession(page);
      const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
      const along = (share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
      await touch('touchStart', from);
      for (let step = 1; step <= 8; step++) await touch('touchMove', along(step / 8));
      await touch('touchEnd');
      await expect.poll(() => inView(page)).toEqual([1000, 2500, 5000, 10000, 50000]);
      // A click, because Chromium takes a tap so soon after a swipe as stopping the fling.
      await page.locator('[data-box="1"]').click();
      await table.expectMeters({ bet: 2500 });
    });

    test('no button of the next step lies under the one just pressed', async ({ table, page }) => {
      await table.open({ cards: 'TS TH AH 9D 9C 7C' });
      await table.bet(1000, 0, 1);
      for (const action of ['deal', 'decline-all', 'stand']) {
        const { x, y, width, height } = await table.button(action).boundingBox();
        await table.press(action === 'stand' ? 'stand stand' : action);
        const staking = page.locator(
          '[data-action]:is([data-action^=accept], [data-action=double], [data-action=split], [data-action=rebet])',
        );
        expect(await staking.count()).toBeGreaterThan(0);
        for (const button of await staking.all()) {
          const other = await button.boundingBox();
          const apart =
            other.x >= x + width ||
            x >= other.x + other.width ||
            other.y >= y + height ||
            y >= other.y + other.height;
          expect(apart, `after ${action}`).toBe(true);
        }
      }
    });
  });
}

test('a chip that would pass MAX or the balance is not placed, and the player is told why', async ({
  table,
  page,
}) => {
  await table.open({ config: euro({ max: 6000, funBalance: 9000 }) });
  await table.bet(5000, 0, 0);
  await expect(notice(page)).toHaveText('That chip would take the box over the maximum bet of €60.');
  await table.bet(5000, 1);
  await expect(notice(page)).toHaveText('Your balance does not cover that chip.');
  await table.expectMeters({ bet: 5000 });
  await table.bet(1000, 0);
  await table.expectMeters({ bet: 6000 });
  await expect(notice(page)).toHaveCount(0);
});

test('a box under MIN is not dealt', async ({ table, page }) => {
  await table.open({ lang: 'ro' });
  await table.bet(100, 0);
  await table.press('lower-chips');
  await table.bet(50, 2);
  await table.press('deal');
  await expect(notice(page)).toHaveText('Caseta din stânga are mai puțin decât miza minimă de 1 EUR.');
  await table.expectPhase('betting');
  await table.expectMeters({ balance: 100000, bet: 150 });
});

test('a move that cannot be afforded is off and says why, and an empty balance can be reset', async ({
  table,
  page,
}) => {
  await table.open({ config: euro({ funBalance: 1000 }), cards: '8S AH 8D 9C' });
  await table.bet(1000, 1);
  await table.press('deal');
  await expect(table.button('accept')).toBeDisabled();
  await table.press('decline');
  await expect(table.button('double')).toBeDisabled();
  await expect(table.button('split')).toBeDisabled();
  await table.button('split').click({ force: true });
  await expect(notice(page)).toHaveText('That takes €10, which your balance does not cover.');
  await table.press('stand');
  await table.expectMeters({ balance: 0 });
  await expect(table.button('rebet')).toHaveCount(0);
  await table.press('refill');
  await table.expectMeters({ balance: 1000 });
  await table.expectPhase('betting');
  await expect(table.button('deal')).toBeDisabled();
});

test('presses during an animation do nothing', async ({ table, page }) => {
  await table.open({ cards: '2S 6H 3D TC 2C 2D 2H' });
  await table.bet(1000, 1);
  // In one task, so that no slowness of the machine can let the animation end between the presses.
  const hammer = (action) =>
    page.evaluate((action) => {
      const button = document.querySelector(`[data-action=${action}]`);
      for (const target of [button, button.parentElement, ...document.querySelectorAll('.slot, [data-box]')])
        target.click();
      for (const key of 'hdsg1') dispatchEvent(new KeyboardEvent('keydown', { key }));
    }, action);
  await hammer('deal');
  await table.waitUntilIdle();
  await hammer('hit');
  await table.waitUntilIdle();
  await table.expectMeters({ balance: 99000, bet: 1000 });
  await table.expectCards([0, 1000, 0], 'hit', { dealer: '6r ##', '1a': '2b 3r 2b' });
  await expect(page.locator('#commentary p', { hasText: /Middle box: .* Total/ })).toHaveCount(3);
});

test('after a loss the picked chip steps down to one that the balance covers', async ({ table, page }) => {
  await table.open({ config: euro({ funBalance: 3100 }), cards: 'TS TH 7D KC' });
  await table.bet(2500, 1);
  await table.press('deal stand new-bet');
  await expect(page.locator('[data-chip][aria-pressed=true]')).toHaveAttribute('data-chip', '500');
});
