import { expectNoAxeViolations } from './support/axe.ts';
import { DESKTOP, expect, PHONE, REAL_TIME, test } from './support/table.ts';

const focused = (page) => page.locator(':focus');
const said = (page) => page.locator('#commentary p').allTextContents();

async function keys(table, ...names) {
  for (const name of names) {
    await table.page.keyboard.press(name);
    await table.waitUntilIdle();
  }
}

async function tabTo(page, selector) {
  for (let presses = 0; presses < 20 && (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
    await page.keyboard.press('Tab');
  }
  await expect(page.locator(selector)).toBeFocused();
  await expect(focused(page)).toHaveCSS('outline-style', 'solid');
}

test('a whole round by Tab and Enter, with the focus always in sight', async ({ table, page }) => {
  await table.open({ cards: '5S AH 3D 7C 4S 8D' });
  for (const selector of ['[data-chip="1000"]', '[data-box="1"]', '[data-action=deal]']) {
    await tabTo(page, selector);
    await keys(table, 'Enter');
  }
  await expect(table.button('decline')).toBeFocused();
  await keys(table, 'Space');
  await tabTo(page, '[data-action=hit]');
  await keys(table, 'Enter');
  await expect(table.button('hit')).toBeFocused();
  await keys(table, 'Enter', 'Tab', 'Enter');
  await table.expectMeters({ balance: 101000, win: 2000 });
  await expect(table.button('new-bet')).toBeFocused();
  await keys(table, 'Enter');
  await expect(page.locator('[data-chip="1000"]')).toBeFocused();
  await keys(table, '2');
  await tabTo(page, '[data-action=undo]');
  await keys(table, 'Enter', 'Enter', 'Enter');
  await table.expectMeters({ bet: 0 });
});

test('a whole round by shortcuts, told to a screen reader', async ({ table, page }) => {
  await table.open({ cards: '8S AD AH 8D 6C 5C 3S TH 9D 2S KC 4D' });
  await keys(table, 'ArrowRight', 'ArrowRight', '3', '1', '2', 'u', 'g', 'y', 'n', 'p', 'd', 's', 'h', 's');
  await table.expectMeters({ bet: 4500, win: 2000, balance: 97500 });
  expect(
    (await said(page)).slice((await said(page)).indexOf('Right box: eight of spades. Total 8.')),
  ).toEqual([
    'Right box: eight of spades. Total 8.',
    'Left box: ace of diamonds. Total 1 or 11.',
    'Dealer: ace of hearts. Total 1 or 11.',
    'Right box: eight of diamonds. Total 16.',
    'Left box: six of clubs. Total 7 or 17.',
    'The dealer takes a card face down.',
    'Right box: Insurance? It costs €5.00.',
    'Right box: insurance of €5.00.',
    'Left box: Insurance? It costs €5.00.',
    'The dealer has no blackjack. The insurance is lost. You lose €5.00.',
    'Right box: your turn, with 16 against 1 or 11.',
    'Right box: split into two hands.',
    'Right box, first hand: three of spades. Total 11.',
    'Right box, second hand: ten of hearts. Total 18.',
    'Right box, first hand: your turn, with 11 against 1 or 11.',
    'Right box, first hand: doubled to €20.00.',
    'Right box, first hand: nine of diamonds. Total 20.',
    'Right box, second hand: your turn, with 18 against 1 or 11.',
    'Left box: your turn, with 7 or 17 against 1 or 11.',
    'Left box: two of spades. Total 9 or 19.',
    'Left box: your turn, with 9 or 19 against 1 or 11.',
    'Dealer: five of clubs. Total 6 or 16.',
    'Dealer: king of clubs. Total 16.',
    'Dealer: four of diamonds. Total 20.',
    'Right box, first hand: Push. The stake of €20.00 is returned.',
    'Right box, second hand: Lose. You lose €10.00.',
    'Left box: Lose. You lose €10.00.',
    'Partly returned. Staked €45.00, returned €20.00.',
  ]);
});

test.describe('in real time', () => {
  test.use(REAL_TIME);

  test('a card is told no sooner than the table shows it', { tag: '@slow' }, async ({ table, page }) => {
    await table.open({ cards: 'TS 6H 8D TC 9S', settings: { speed: 'relaxed' } });
    await table.bet(1000, 1);
    await table.press('deal');
    const card = (await table.piecesAfter([0, 1000, 0], 'stand')).find(({ key }) => key === 'card dealer 2');
    await page.evaluate(({ x, y, art: { size } }) => {
      const paper = () =>
        document
          .querySelector('canvas')
          .getContext('2d')
          .getImageData(x + size * 0.4, y + size * 0.62, 1, 1).data[0] > 220;
      window.before = paper();
      new MutationObserver(() => {
        if (window.commentary.textContent.includes('nine of spades')) window.whenTold ??= paper();
      }).observe(window.commentary, { childList: true });
    }, card);
    await table.press('stand');
    expect(await page.evaluate(() => [window.before, window.whenTold])).toEqual([false, true]);
  });
});

test('a held key never repeats a stake', async ({ table, page }) => {
  const hold = async (key) => {
    for (let repeat = 0; repeat < 4; repeat++) {
      await page.keyboard.down(key);
      await table.waitUntilIdle();
    }
    await page.keyboard.up(key);
    await table.waitUntilIdle();
  };
  await table.open({ cards: '5S 5H AC 6S 6H 7C TS TH' });
  await hold('3');
  await page.locator('[data-box="1"]').focus();
  await hold('Enter');
  await table.expectMeters({ bet: 200 });
  await keys(table, 'g');
  await table.button('accept').focus();
  await hold('Enter');
  await table.expectMeters({ bet: 250 });
  await keys(table, 'n');
  await hold('d');
  await table.expectMeters({ bet: 350 });
  await table.expectPhase('play');
});

test('shortcuts can be turned off, and do nothing under a dialog', async ({ table, page }) => {
  await table.open();
  await table.press('settings');
  await keys(table, '1');
  await page.getByRole('checkbox', { name: 'Keyboard shortcuts' }).uncheck();
  await keys(table, 'Escape');
  await expect(table.button('settings')).toBeFocused();
  await keys(table, '1');
  await table.expectMeters({ bet: 0 });
});

for (const [lang, size, tag] of [
  ['ro', { viewport: PHONE.viewport, hasTouch: true }, []],
  ['en', DESKTOP, '@slow'],
]) {
  test.describe(`axe, in ${lang}`, { tag }, () => {
    test.use(size);

    test('finds no fault on the table or in a dialog', async ({ table, page }) => {
      await table.open({
        lang,
        cards: 'TS TH AC 9S 9H 7C',
        config: { table: { currencies: { EUR: { max: 1000 } } } },
      });
      await table.bet(1000, 0, 1, 1);
      await expect(page.locator('[data-notice]')).toBeVisible();
      for (const actions of [
        '',
        'rules',
        'close settings',
        'close deal',
        'hint',
        'decline-all hint',
        'stand stand',
      ]) {
        await table.press(actions);
        if (actions.includes('hint')) await expect(page.locator('.worth.best')).toBeVisible();
        await expectNoAxeViolations(page, actions);
      }
    });

    test('finds no fault on the loading and error screens', async ({ table, page, site }) => {
      let answer;
      site.overrides.set('assets/canvas-renderer', new Promise((resolve) => (answer = resolve)));
      await page.goto(table.url({ lang, currency: 'XYZ' }), { waitUntil: 'commit' });
      await expect(page.locator('progress')).toBeVisible();
      await expectNoAxeViolations(page, 'loading');
      answer();
      await table.expectPhase('error');
      await expectNoAxeViolations(page, 'error');
    });
  });
}
