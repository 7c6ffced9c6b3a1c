import { test } from './support/server.ts';
import { expect, PHONE } from './support/table.ts';

test.use(PHONE);

test('lost insurance keeps its named mark: at the peek, after a reload, at the end and in playback', async ({
  table,
  page,
  openRealMode,
}) => {
  const bets = [1000, 1000, 0];
  const expectMarks = async (actions, marks) =>
    table.expectTags(
      await table.piecesAfter(bets, actions),
      { 'amount insurance 0': '−5|Insurance', ...marks },
      ['+5', '+10', '−10'],
    );
  await openRealMode({ cards: 'TS TD AH 9D 7S 7C' });
  await table.bet(1000, 0, 1);
  await table.press('deal accept decline');
  await expectMarks('accept decline', { 'amount 0a': '10' });
  await page.reload();
  await table.expectPhase('play');
  await expectMarks('accept decline', { 'amount 0a': '10' });

  const atEnd = ['accept decline stand stand', { 'amount 0a': '10|+10', 'amount 1a': '−10' }];
  // Arranged cards are not those of the seeds, which the game says in a dialog.
  await table.press('stand stand close');
  await expectMarks(...atEnd);
  await table.press('new-bet settings history');
  await table.button('play-back').click();
  await expect(page.locator('[data-plaque=playback]')).toBeVisible();
  await expectMarks(...atEnd);
});

const LOGO =
  'data:image/svg+xml,%3Csvg xmlns="http://www.w3.org/2000/svg" width="90" height="30"%3E%3Cpath d="M0 0h90v30H0z" fill="%23f0f"/%3E%3C/svg%3E';

test.describe('on a screen that changes its size', () => {
  test.use({ deviceScaleFactor: 1, expectedErrors: /no 2D canvas/ });

  test('the logo stays whole beside a long dealer’s hand, old canvases are freed, and a lack of them is told', async ({
    table,
    page,
  }) => {
    await page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      window.canvases = new Set();
      HTMLCanvasElement.prototype.getContext = function (...options) {
        window.canvases.add(this);
        return window.refuseCanvases ? null : getContext.apply(this, options);
      };
    });
    await table.open({ config: { table: { brand: { logo: LOGO } } }, cards: 'TS 2H TD 2C 2D 3S 4H 4C' });
    await table.bet(1000, 1);
    await table.press('deal stand');
    for (const [width, height] of [
      [320, 568],
      [844, 300],
      [1280, 720],
    ]) {
      await page.setViewportSize({ width, height });
      const { logo } = (await table.setting()).layout;
      const half = Math.min(logo.width / 3, logo.height) / 2;
      const middle = { x: logo.x + logo.width / 2, y: logo.y + logo.height / 2 };
      const otherPixels = async () =>
        (await table.screenshot())
          .patch(middle, [2 - 3 * half, 2 - half, 3 * half - 2, half - 2])
          .flat()
          .filter(([r, g, b]) => r < 170 || g > 70 || b < 170).length;
      await expect.poll(otherPixels, { message: `${width}×${height}` }).toBe(0);
    }

    const stale = () =>
      [...window.canvases].filter(({ width, height }) =>
        ['320 568', '844 300'].includes(`${width} ${height}`),
      );
    expect(await page.evaluate(stale)).toEqual([]);

    await page.evaluate(() => (window.refuseCanvases = true));
    await page.setViewportSize({ width: 800, height: 450 });
    await table.expectPhase('error');
    await expect(page.locator('#cover')).toContainText('no 2D canvas');
  });
});
