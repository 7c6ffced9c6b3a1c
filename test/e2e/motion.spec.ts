import { countRendering, renderingOver } from './support/render-counters.ts';
import { expect, REAL_TIME, test } from './support/table.ts';

test.use(REAL_TIME);

test(
  'at rest nothing is drawn and no frame is asked for, with music on too',
  { tag: '@webgl' },
  async ({ table, page }) => {
    await page.addInitScript(countRendering);
    await table.open({ cards: 'AS 9H 5D 9C', settings: { speed: 'turbo', soundtrack: 'lounge' } });
    await expect.poll(() => renderingOver(page, 1000)).toEqual({ callbacks: 0, draws: 0 });
    await table.bet(1000, 1);
    await table.press('deal');
    expect(await page.evaluate(() => window.work.callbacks)).toBeGreaterThan(4);
    await expect.poll(() => renderingOver(page, 1500)).toEqual({ callbacks: 0, draws: 0 });
  },
);

/** The places at which the canvas drew something while the presses played. */
async function placesDrawn(table, presses) {
  await table.page.evaluate(() => {
    const brush = document.querySelector('canvas').getContext('2d');
    window.places = new Set();
    brush.drawImage = (...args) => {
      const { e, f } = brush.getTransform();
      window.places.add(`${Math.round(e)} ${Math.round(f)}`);
      CanvasRenderingContext2D.prototype.drawImage.apply(brush, args);
    };
  });
  await table.press(presses);
  return table.page.evaluate(() => [...window.places]);
}

for (const reducedMotion of ['no-preference', 'reduce']) {
  test(`with ${reducedMotion} for motion, a card ${reducedMotion === 'reduce' ? 'appears in place' : 'travels'}`, async ({
    table,
    page,
  }) => {
    await page.emulateMedia({ reducedMotion });
    await table.open({ cards: '2S 6H 3D TC 4C', settings: { muted: true } });
    await table.bet(1000, 1);
    await table.press('deal');
    const pieces = await Promise.all(['', 'hit'].map((actions) => table.piecesAfter([0, 1000, 0], actions)));
    const resting = ['0 0', ...pieces.flat().map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`)];
    const between = (await placesDrawn(table, 'hit')).filter((place) => !resting.includes(place));
    expect(between.length > 0).toBe(reducedMotion !== 'reduce');
    await table.expectCards([0, 1000, 0], 'hit', { dealer: '6r ##', '1a': '2b 3r 4b' });
  });
}
