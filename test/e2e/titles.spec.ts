import { TITLE_NAMES } from '../../src/config/titles.ts';
import { expectNoAxeViolations } from './support/axe.ts';
import { callApi, test } from './support/server.ts';
import { expect } from './support/table.ts';

const notice = (page) => page.locator('[data-notice]');
const box = (page, number) => page.locator(`[data-box="${number}"]`);

/** Each turns on what sets its title apart. Every chip is 1000, and `pairs1` is a side bet on box 1. */
const ROUNDS = {
  classic: { cards: 'AS 9H KD 8C', bets: '1', moves: '', bet: 1000, win: 2500 },
  'side-bets': { cards: '7H 9H 8H TC', bets: '1 pairs1 poker1', moves: 'stand', bet: 3000, win: 41000 },
  multihand: {
    cards: 'TS TH TD TC QH 9C 9S 8H 7D KC QD TD',
    bets: '0 1 2 3 4 pairs4',
    moves: 'stand stand stand stand stand',
    bet: 6000,
    win: 18000,
  },
  european: { cards: '5S TH 6D 9C AS', bets: '1', moves: 'double', bet: 2000, win: 0 },
  'single-deck': { cards: 'TS 6H 8D AC 4S', bets: '0', moves: 'stand', bet: 1000, win: 0 },
  'atlantic-city': { cards: 'TS TH 6D 9C', bets: '1', moves: 'surrender', bet: 1000, win: 500 },
  'vegas-strip': {
    cards: '8S 7H 8D TC 8H 8C TS TD TH TC',
    bets: '1',
    moves: 'split split stand stand split stand stand',
    bet: 4000,
    win: 8000,
  },
  'vegas-downtown': {
    cards: '9S 6H 9D AC 9H TS TD TH 2C',
    bets: '2',
    moves: 'split split stand stand stand',
    bet: 3000,
    win: 3000,
  },
};

test.describe('on a phone held sideways', () => {
  test.use({ viewport: { width: 568, height: 320 }, hasTouch: true });

  for (const title of TITLE_NAMES) {
    const tag = ['multihand', 'atlantic-city'].includes(title) ? [] : '@slow';
    test(`a round of ${title}`, { tag }, async ({ table, page }) => {
      const { cards, bets, moves, bet, win } = ROUNDS[title];
      await table.open({ table: title, cards });
      await expect(table.button('paytable')).toHaveCount(bets.includes('pairs') ? 1 : 0);
      await page.locator('[data-chip="1000"]').tap();
      for (const [, kind, number] of bets.matchAll(/([a-z]*)(\d)/g))
        await (kind ? table.sideBet(kind, number) : box(page, number).tap());
      await table.press('deal');
      await expect(table.button('surrender')).toHaveCount(title === 'atlantic-city' ? 1 : 0);
      await table.press(moves);
      await table.expectMeters({ bet, win, balance: 100000 - bet + win });
    });
  }

  test('Surrender stays away while a finger rests where Yes to all was', async ({ table, page }) => {
    await table.open({ table: 'atlantic-city', cards: 'TS TH AC 6S 6H 5C' });
    await table.bet(1000, 0, 1);
    await table.press('deal');
    await table.button('accept-all').hover();
    await page.mouse.down();
    await page.keyboard.press('Shift+N');
    await table.expectPhase('play');
    await expect(table.button('surrender')).toHaveCount(0);
    await page.mouse.up();
    await table.press('hint');
    await expect(table.button('surrender')).toHaveAccessibleDescription(/5\.00/);
  });
});

test('on a phone, the box in play and an enlarged box name their winning side bets', async ({
  table,
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await table.open({ table: 'multihand', cards: '9S TH 9C 9D TD 9H' });
  await table.bet(100, 3, 4);
  await table.sideBet('pairs', 3);
  await table.sideBet('poker', 3);
  await table.press('deal');
  await expect(page.locator('.turn')).toContainText('Mixed pair + Three of a kind · +€36.00');
  await table.press('stand');
  await expect(page.locator('.turn')).not.toContainText('€');
  await table.press('stand');
  const { x, y, width } = await box(page, 3).boundingBox();
  for (const [enlarged, plaque] of [
    ['true', /Three of a kind\+€36\.00/],
    ['false', /Win.*41\.00/],
  ]) {
    await page.mouse.click(x + width / 2, y - 90);
    await expect(page.locator('[data-enlarge="3"]')).toHaveAttribute('aria-pressed', enlarged);
    await expect(page.locator('[data-plaque]')).toHaveText(plaque);
  }
});

test(
  'side bets by keyboard alone, with nothing for axe to find',
  { tag: '@slow' },
  async ({ table, page }) => {
    async function keys(names) {
      for (const name of names.split(' ')) {
        await page.keyboard.press(name);
        await table.waitUntilIdle();
      }
    }
    await page.setViewportSize({ width: 844, height: 300 });
    await table.open({ table: 'multihand', cards: '8S TH 9C 8D TD 9D' });
    await keys('a');
    await expect(notice(page)).toHaveAttribute('data-notice', 'needs-main-bet');
    await box(page, 4).focus();
    await keys('Enter Tab Enter');
    await expect(page.locator(':focus')).toHaveAccessibleName('Far left box, Pairs: bet €1');
    // The 5 of a French keyboard, and the K of an Arabic one.
    for (const init of [
      { key: '(', code: 'Digit5' },
      { key: 'ن', code: 'KeyK' },
    ])
      await page.locator('body').dispatchEvent('keydown', init);
    await expect(page.getByRole('button', { name: 'Far right box, Poker hand: bet €1' })).toBeVisible();
    await expectNoAxeViolations(page, 'betting');
    await table.button('paytable').press('Enter');
    await expect(page.getByRole('dialog', { name: 'Paytable' })).toContainText('93.89%');
    await expectNoAxeViolations(page, 'paytable');
    await keys('Escape g');
    await expectNoAxeViolations(page, 'play');
    await keys('s s Shift+Digit1');
    const cards = page.locator('[data-enlarge="4"]');
    await expect(cards).toHaveAttribute('aria-pressed', 'true');
    await expect(cards).toHaveAccessibleName('Far left box: enlarge its cards');
    await expectNoAxeViolations(page, 'settled');
    await keys('Shift+Digit1');
    await expect(cards).toHaveAttribute('aria-pressed', 'false');
    await table.expectMeters({ bet: 400, win: 1500 });
  },
);

test.describe('for real money', () => {
  const high = { EUR: { decimals: 2, min: 5000 } };
  test.use({
    serverConfig: { tables: { five: { game: 'multihand' }, one: { game: 'single-deck', currencies: high } } },
  });

  test(
    'a round with side bets is finished at its own table, and played back from the next',
    { tag: '@slow' },
    async ({ table, page, server, openRealMode }) => {
      const boxes = page.locator('[data-box]');
      const { player, token } = await server.mint({ table: 'five', balance: 20000, cards: 'QH 9C QD 9D' });
      await openRealMode({ token });
      await table.bet(500, 4);
      await table.sideBet('pairs', 4);
      await table.press('deal');
      await table.expectMeters({ balance: 19000, bet: 1000, win: 0 });

      await openRealMode({ token: (await server.mint({ player, table: 'one' })).token, phase: 'play' });
      await expect(notice(page)).toContainText('at another table (Multihand Blackjack)');
      await expect(page).toHaveTitle('Multihand Blackjack');
      await table.press('stand');
      await table.expectMeters({ balance: 26500, win: 7500 });
      // Arranged cards fail the fairness check.
      await table.press('close');
      await expect(table.button('rebet')).toHaveCount(0);
      await table.press('new-bet');
      await expect(notice(page)).toContainText('You are now at Single Deck Blackjack.');
      await expect(page).toHaveTitle('Single Deck Blackjack');
      await expect(boxes).toHaveCount(1);

      await table.press('settings history');
      await expect(page.locator('.past summary')).toContainText('Multihand Blackjack');
      await table.button('play-back').click();
      await table.expectMeters({ bet: 1000, win: 7500 });
      await expect(boxes).toHaveCount(5);
      await table.button('rules').click();
      await expect(page.getByRole('dialog')).toContainText(/Multihand Blackjack.*played back.*6 decks/);
      await expect(page.getByRole('dialog'), 'a record holds no limits').not.toContainText('€');
      await table.button('close').click();
      await table.press('end-playback');
      await expect(boxes).toHaveCount(1);
      await table.bet(5000, 0);
      await table.press('deal');
      await table.finishRound();
      const { rounds } = await callApi(server, token, '/v1/history');
      expect(rounds.map(({ bets }) => bets)).toEqual([[5000], [0, 0, 0, 0, 500]]);
    },
  );
});
