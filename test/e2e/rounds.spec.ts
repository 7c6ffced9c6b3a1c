import { DESKTOP, expect, PHONE, test } from './support/table.ts';

const SAYS = {
  en: {
    hit: 'Hit',
    win: 'Win',
    others: ['Lose', 'Push', 'Bust'],
    balance: '€1,040.00',
    insurance: 'Insurance?',
  },
  ro: {
    hit: 'Carte nouă',
    win: 'Câștig',
    others: ['Pierdere', 'Egalitate', 'Depășire'],
    balance: '1.040,00 EUR',
    insurance: 'Asigurare?',
  },
};

for (const [device, size, lang, tag] of [
  ['phone', PHONE, 'ro', '@webgl'],
  ['phone', PHONE, 'en', '@slow'],
  ['desktop', DESKTOP, 'en', ['@webgl', '@slow']],
  ['desktop', DESKTOP, 'ro', '@slow'],
]) {
  const says = SAYS[lang];

  test.describe(`${device} in ${lang}`, () => {
    test.use(size);

    test('three boxes, with a split and a double', { tag }, async ({ table, page }, { project }) => {
      const bets = [1000, 2000, 500];
      await table.open({
        lang,
        cards: '8S 6D JC 7H 8D 5C 6H TS 3H KS 9D 9C QD',
        settings: { speed: 'turbo' },
      });
      const webgl = await page.evaluate(() => !document.querySelector('canvas').getContext('2d'));
      expect(webgl).toBe(project.name.endsWith('webgl'));
      expect(table.site.requests.some((name) => name.includes('canvas-renderer'))).toBe(!webgl);

      await table.expectChipsOn([]);
      await table.bet(1000, 0, 1, 1);
      await table.bet(500, 2);
      await table.expectChipsOn([0, 1, 2]);
      await table.expectMeters({ balance: 100000, bet: 3500, win: 0 });

      await table.press('deal');
      await table.expectPhase('play');
      await table.expectMeters({ balance: 96500, bet: 3500, win: 0 });
      await expect(table.button('hit')).toHaveText(says.hit);
      await table.expectCards(bets, '', { dealer: '7r ##', '0a': '8b 8r', '1a': '6r 5b', '2a': 'Jb 6r' });
      await table.expectTags(await table.piecesAfter(bets, ''), {
        'total dealer': '7',
        'total 1a': '11',
        'total 2a': '16',
        'amount 1a': '20',
      });

      await table.press('split');
      await table.expectMeters({ balance: 95500, bet: 4500 });
      await expect(table.button('split')).toBeDisabled();
      await table.press('double stand double');
      await table.expectMeters({ balance: 92500, bet: 7500, win: 0 });
      await table.press('hit');

      const actions = 'split double stand double hit';
      await table.expectPhase('settled');
      await table.expectMeters({ balance: 106500, bet: 7500, win: 14000 });
      await table.expectCards(bets, actions, {
        dealer: '7r 10b',
        '0a': '8b 3r 9r',
        '0b': '8r Kb',
        '1a': '6r 5b 9b',
        '2a': 'Jb 6r Qr',
      });
      const pieces = await table.piecesAfter(bets, actions);
      await table.expectTags(pieces, {
        'total dealer': '17',
        'amount 0a': '20|+20',
        'amount 0b': '10|+10',
        'amount 1a': '40|+40',
      });
      await table.expectTags(pieces, { 'total 1a': `20|${says.win}` }, says.others);
      await expect(page.locator('[data-plaque=won]')).toContainText(says.win);
      expect(
        (await table.screenshot()).colourAt({ x: 200, y: 5 })[3],
        'the top of the picture is drawn',
      ).toBe(255);
    });

    test(
      'insurance, lost, on a hand that wins',
      { tag: device === 'phone' && lang === 'ro' ? [] : '@slow' },
      async ({ table, page }) => {
        await table.open({ lang, cards: 'TS AH 9D 7C' });
        await table.bet(5000, 1);
        await table.bet(1000, 1, 1, 1);
        await table.press('deal');
        await table.expectPhase('offer');
        await expect(page.locator('[data-plaque=offer]')).toContainText(says.insurance);
        await expect(table.button('accept-all')).toHaveCount(0);
        await table.expectCards([0, 8000, 0], '', { dealer: 'Ar ##', '1a': '10b 9r' });
        await table.press('accept');
        await table.expectMeters({ balance: 88000, bet: 12000 });
        await table.expectCards([0, 8000, 0], 'accept', { dealer: 'Ar ##', '1a': '10b 9r' });
        await table.press('stand');
        await table.expectMeters({ balance: 104000, win: 16000 });
        await expect(page.locator('[data-meter=balance]')).toHaveText(says.balance);
      },
    );
  });
}

test.describe('offers', () => {
  test.use(PHONE);
  const bets = [1000, 1000, 1000];

  test(
    'even money, insurance and neither, against a blackjack',
    { tag: '@slow' },
    async ({ table, page }) => {
      await table.open({ cards: 'AS TH TD AC KS 9H 7D KC' });
      await table.bet(1000, 0, 1, 2);
      await table.press('deal');
      await expect(page.locator('[data-plaque]')).toHaveText('Even money?A sure win of €10.00');
      await table.press('accept');
      await expect(page.locator('[data-plaque]')).toHaveText('Insurance?It costs €5.00');
      await table.press('accept');
      await table.expectTags(await table.piecesAfter(bets, 'accept accept'), {
        'amount insurance 1': '5|Insurance',
      });
      await table.press('decline');
      await table.expectMeters({ balance: 100000, bet: 3500, win: 3500 });
      await table.expectCards(bets, 'accept accept decline', {
        dealer: 'Ab Kb',
        '0a': 'Ab Kb',
        '1a': '10r 9r',
        '2a': '10r 7r',
      });
      await table.expectTags(await table.piecesAfter(bets, 'accept accept decline'), {
        'amount 0a': '10|+10',
        'amount insurance 1': '+10|Insurance',
      });
      await table.expectChipsOn([0]);
      await expect(page.locator('[data-plaque]')).toHaveAttribute('data-plaque', 'even');
    },
  );

  for (const [answer, meters] of [
    ['accept-all', { balance: 100000, bet: 4500, win: 4500 }],
    ['decline-all', { balance: 97000, bet: 3000, win: 0 }],
  ]) {
    test(answer, { tag: '@slow' }, async ({ table }) => {
      await table.open({ cards: '9S TH TD AC 9S 9H 7D QC' });
      await table.bet(1000, 0, 1, 2);
      await table.press(`deal ${answer}`);
      await table.expectPhase('settled');
      await table.expectMeters(meters);
    });
  }

  test('a blackjack beside two lost boxes is not a win', async ({ table, page }) => {
    await table.open({ cards: 'AS TH TD TC KS 8H 7D KC' });
    await table.bet(1000, 0, 1, 2);
    await table.press('deal stand stand');
    await table.expectMeters({ bet: 3000, win: 2500 });
    await expect(page.locator('[data-plaque]')).toHaveText('Partly returnedStaked€30.00Returned€25.00');
  });
});

test('rebet places the opening bets and deals, and new bet clears the table', async ({ table }) => {
  await table.open({ cards: '5S TH 6C 6D TD TC 9S 8C 2S 9H 7C 9D 8D 9C 2H 2D' });
  await table.bet(1000, 0);
  await table.bet(500, 2);
  await table.press('deal double stand');
  await table.expectMeters({ balance: 102500, bet: 2500, win: 5000 });
  await table.press('rebet');
  // Only the first round's cards are arranged, so this one is finished however it falls.
  await table.expectMeters({ bet: 1500 });
  await table.finishRound();
  const won = Number(await table.page.locator('[data-meter=win]').getAttribute('data-amount'));
  await table.press('new-bet');
  await table.expectPhase('betting');
  await table.expectMeters({ balance: 101000 + won, bet: 0, win: 0 });
  await table.expectChipsOn([]);
  await table.expectNoCards();
});

test(
  'court cards read well before their figures arrive, and get them after',
  { tag: '@slow' },
  async ({ table, site }) => {
    await table.page.setViewportSize(DESKTOP.viewport);
    let release;
    site.overrides.set('assets/K', new Promise((resolve) => (release = resolve)));
    await table.page.goto(table.url({ cards: '9S 6H KD TC' }), { waitUntil: 'commit' });
    await table.expectPhase('betting');
    await table.bet(1000, 1);
    await table.press('deal');
    await table.expectCards([0, 1000, 0], '', { dealer: '6r ##', '1a': '9b Kr' });
    const king = (await table.piecesAfter([0, 1000, 0], '')).find(({ key }) => key === 'card 1a 1');
    const blueInk = async () =>
      (await table.screenshot())
        .patch(king, [-15, -30, 40, 40])
        .flat()
        .filter(([r, , b]) => b > r + 40).length;
    expect(await blueInk()).toBe(0);
    release();
    await expect.poll(blueInk).toBeGreaterThan(200);
  },
);
