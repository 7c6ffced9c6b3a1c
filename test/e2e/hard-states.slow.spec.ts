import { LONG_HANDS, SIX_HANDS } from '../client/hard-rounds.ts';
import { expect, test } from './support/table.ts';

const MILLIONS = { min: 100000000, max: 900000000, chips: [123456750], funBalance: 987654321 };
const BETS = [123456750, 123456750, 123456750];

/** Controls and text that leave the screen, spill from their box or lie on one another. */
function faultsInControls(page) {
  return page.evaluate(() => {
    const things = [
      ...document.querySelectorAll(
        '#controls :is(button:not(.zone), .plaque, .meters :is(dt, dd), .mode, .preview, .notice p)',
      ),
    ];
    const named = (thing) => thing.dataset.action ?? thing.textContent;
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return things.flatMap((thing, index) => {
      const box = thing.getBoundingClientRect();
      const lines = [...thing.querySelectorAll('bdi')];
      return [
        (box.left < -0.5 ||
          box.top < -0.5 ||
          box.right > innerWidth + 0.5 ||
          box.bottom > innerHeight + 0.5) &&
          'is off the screen',
        thing.matches('button') && Math.min(box.width, box.height) < 43.9 && 'is too small to press',
        lines.some((line) => line.getBoundingClientRect().width > box.width + 0.5) && 'spills',
        lines.some((line) => parseFloat(getComputedStyle(line).fontSize) < 9) && 'is too small to read',
        ...things
          .slice(0, index)
          .map((other) => overlap(box, other.getBoundingClientRect()) && `is on ${named(other)}`),
      ]
        .filter(Boolean)
        .map((fault) => `${named(thing)} ${fault}`);
    });
  });
}

async function atEverySize(page, sizes, check) {
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    await expect(page.locator('canvas')).toHaveAttribute('width', `${width * 2}`);
    await test.step(`${width}×${height}`, check);
  }
}

const SIZES = [
  [320, 568],
  [844, 390],
  [568, 320],
  [768, 1024],
  [1280, 720],
  [390, 844],
];

test.use({ deviceScaleFactor: 2, viewport: { width: 390, height: 844 } });

for (const [name, hard, expected] of [
  [
    'six split hands, one of twelve cards',
    SIX_HANDS,
    {
      dealer: '2b 2r 2b 2r 2r 2b Ab Ar 5b',
      '0a': '2b Ab Ar Ar Ab 2b 2r 2b Ab Ar Ar 3b',
      '0b': '2r 6r 10b',
      '1a': '4r 7b 9r',
      '1b': '4r 6r 10b',
      '2a': '9r Kb 10r',
      '2b': '9b 5b',
    },
  ],
  [
    'twelve cards against twelve',
    LONG_HANDS,
    {
      dealer: 'Ab Ar Ar Ab Ar Ab 6b Ar Ab Ar Ab Ab',
      '0a': '2b 2r 2b 2r 2b 2r Ab Ar Ar Ab Ab Ar',
      '1a': '10r 10r',
      '2a': '9r 9b',
    },
  ],
]) {
  test(`${name}, for millions: every index can be read at every size`, async ({ table, page }) => {
    const config = { table: { currencies: { RON: { ...MILLIONS, funBalance: 9876543210 } } } };
    await table.open({ lang: 'ro', cards: hard.cards, config });
    await table.bet(123456750, 0, 1, 2);
    await table.press(`deal ${hard.actions}`);
    await table.expectPhase('settled');
    await atEverySize(page, SIZES, async () => {
      await table.expectCards(BETS, hard.actions, expected);
      expect(await faultsInControls(page)).toEqual([]);
    });
  });
}

test('the longest labels fit in every phase and at every size', async ({ table, page }) => {
  const config = { table: { currencies: { RON: { ...MILLIONS, funBalance: 370370250 } } } };
  await table.open({ lang: 'ro', cards: 'AS 8H 8D AC KS 8C 8S 9C', config });
  await table.bet(123456750, 0, 1, 2);
  for (const actions of ['', 'deal hint', 'decline-all hint', 'stand stand']) {
    await table.press(actions);
    if (actions.includes('hint')) await expect(page.locator('.worth.best')).toBeVisible();
    await atEverySize(page, SIZES, async () => expect(await faultsInControls(page), actions).toEqual([]));
  }
});

test.describe('on a 4K screen', () => {
  test.use({ deviceScaleFactor: 1, viewport: { width: 3840, height: 2160 }, reducedMotion: 'reduce' });
  test('the table fills it', async ({ table, page }) => {
    await table.open({ lang: 'ro', cards: '8S 6H 8D TC 3S TH' });
    await table.bet(1000, 1);
    await table.press('deal split');
    await table.expectCards([0, 1000, 0], 'split', { dealer: '6r ##', '1a': '8b 3b', '1b': '8r 10r' });
    expect(await faultsInControls(page)).toEqual([]);
  });
});
