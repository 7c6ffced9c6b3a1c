import { expect, test } from './support/table.ts';

/**
 * Runs in the page: presses a control, and plays its reply on a clock that moves 100 ms for each frame, however
 * slow the machine is. Of the places that look the same before and after it, gives the largest shares that were
 * darker and lighter in any one frame. A card or a chip on its way covers less than one in a hundred.
 */
async function watchReply(action) {
  const nextTask = setTimeout.bind(window);
  const timers = new Map();
  let [now, lastId] = [performance.now(), 1e6];
  performance.now = () => now;
  window.setTimeout = (callback, delay = 0) => (timers.set(++lastId, [now + delay, callback]), lastId);
  window.requestAnimationFrame = (callback) => setTimeout(() => callback(now), 1);
  window.clearTimeout = window.cancelAnimationFrame = (id) => timers.delete(id);

  const small = new OffscreenCanvas(64, 36).getContext('2d', { willReadFrequently: true });
  const frames = [];
  function look() {
    small.drawImage(document.querySelector('canvas'), 0, 0, 64, 36);
    const { data } = small.getImageData(0, 0, 64, 36);
    frames.push(Array.from({ length: 64 * 36 }, (_, i) => data[4 * i] + data[4 * i + 1] + data[4 * i + 2]));
  }
  look();
  document.querySelector(`[data-action=${action}]`).click();
  do {
    await new Promise((resolve) => nextTask(resolve));
    look();
    now += 100;
    for (const [id, [due, callback]] of [...timers]) if (due <= now && timers.delete(id)) callback();
  } while (document.documentElement.dataset.phase !== 'settled');

  const [first, last] = [frames[0], frames.at(-1)];
  const still = [...first.keys()].filter((i) => Math.abs(first[i] - last[i]) < 6);
  const most = (differs) =>
    Math.max(
      ...frames.map((frame) => still.filter((i) => differs(frame[i] - last[i])).length / still.length),
    );
  return { darker: most((by) => by < -20), lighter: most((by) => by > 20) };
}

/** Plays all but the last press as usual, and says what the last did to the light on the felt. */
async function flourishOf(table, { cards, boxes, pairs, presses, ...query }) {
  const { page, site } = table;
  await table.open({ cards, settings: { muted: true }, ...query });
  const script = () => site.requests.find((name) => name.includes('animations'));
  await expect.poll(script).toBeDefined();
  await page.evaluate(`import(${JSON.stringify(new URL(script(), site.url))}).then(() => {})`);
  await table.bet(1000, ...boxes);
  if (pairs) {
    await table.bet(pairs);
    await table.sideBet('pairs', boxes[0]);
  }
  const actions = presses.split(' ');
  await table.press(actions.slice(0, -1).join(' '));
  const { darker, lighter } = await page.evaluate(watchReply, actions.at(-1));
  return darker > 0.3 ? 'lights lowered' : lighter > 0.03 ? 'light spreads' : 'none';
}

const BLACKJACK = { cards: 'AS 9H KD 9C', boxes: [1], presses: 'deal' };
const TOP_LINE = {
  config: { table: { game: 'side-bets' } },
  cards: '8S TC 8S 9C',
  boxes: [1],
  pairs: 100,
  presses: 'deal stand',
};

for (const [name, round, expected, tag] of [
  ['a blackjack', BLACKJACK, 'lights lowered'],
  [
    'a blackjack beside two lost boxes',
    { cards: 'AS TH TD TC KS 8H 7D KC', boxes: [0, 1, 2], presses: 'deal stand stand' },
    'none',
  ],
  ['a top line', TOP_LINE, 'lights lowered', '@slow'],
  [
    'a top line beside three lost hands',
    { ...TOP_LINE, cards: '8S TH TD TC 8S 7H 7D 9C', boxes: [0, 1, 2], presses: 'deal stand stand stand' },
    'none',
    '@slow',
  ],
  [
    'the dealer’s bust',
    { cards: 'TS TC 3S 6C KH', boxes: [1], presses: 'deal stand' },
    'light spreads',
    '@slow',
  ],
  [
    'the dealer’s bust in a round that only returns its stakes',
    { cards: 'TS TH TC 3S 3H 6C KH KD', boxes: [0, 1], presses: 'deal hit stand' },
    'none',
    '@slow',
  ],
]) {
  test(`the flourish of ${name}: ${expected}`, { tag }, async ({ table }) => {
    expect(await flourishOf(table, round)).toBe(expected);
  });
}

test('reduced motion has no flourish', { tag: '@slow' }, async ({ table, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await flourishOf(table, BLACKJACK)).toBe('none');
});

test('a round does not wait for animations that never arrive', async ({ table, site }) => {
  site.overrides.set('assets/animations', new Promise(() => {}));
  await table.open({ cards: 'AS 9H KD 9C' });
  await table.bet(1000, 1);
  await table.press('deal');
  await table.expectMeters({ balance: 101500 });
  await table.expectCards([0, 1000, 0], '', { dealer: '9r 9b', '1a': 'Ab Kr' });
  expect(site.requests.some((name) => name.includes('animations'))).toBe(true);
});
