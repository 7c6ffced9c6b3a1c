import { expectNoAxeViolations } from './support/axe.ts';
import { serveSite } from './support/site.ts';
import { DESKTOP, expect, test } from './support/table.ts';

test.use(DESKTOP);

const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><path d="M0 0h90v30H0z" fill="#f0f"/></svg>';

/** The channels of a colour, strongest first. */
const orderOf = ([r, g, b]) =>
  Object.entries({ r, g, b })
    .sort((one, other) => other[1] - one[1])
    .map(([name]) => name)
    .join('');

async function coloursOf(table) {
  const { layout } = await table.setting();
  const { feltText, shoe, edge, rail } = layout;
  const screenshot = await table.screenshot();
  const at = (x, y) => orderOf(screenshot.colourAt({ x, y }));
  const mouth = screenshot
    .patch(
      shoe,
      [-0.3, 0.5, -0.22, 0.56].map((share) => share * shoe.card),
    )
    .flat();
  return {
    felt: at(edge.x + 150, feltText.y + feltText.radius + 30),
    rail: at(edge.x - edge.radiusX - rail * 0.3, edge.y),
    back: orderOf(
      mouth.reduce((sum, pixel) => sum.map((total, channel) => total + pixel[channel]), [0, 0, 0]),
    ),
  };
}

test(
  'colours, a logo from another origin and single terms come from the configuration @webgl',
  { tag: '@slow' },
  async ({ table, page }) => {
    const cdn = await serveSite();
    cdn.overrides.set('logo.svg', LOGO);
    const term = '<img src=x onerror=alert(1)> $t(term.win)';
    const brand = {
      felt: '#60309a',
      rail: '#206070',
      accent: '#400010',
      cardBack: '#208010',
      logo: `${cdn.url}logo.svg`,
      words: { ro: { 'term.balance': term }, en: { 'term.bet': 'Wager' } },
    };
    await table.open({ config: { table: { brand } }, lang: 'ro' });
    await expect.poll(() => coloursOf(table)).toEqual({ felt: 'brg', rail: 'bgr', back: 'grb' });
    const { logo } = (await table.setting()).layout;
    await expect
      .poll(
        async () =>
          (await table.screenshot()).colourAt({ x: logo.x + logo.width / 2, y: logo.y + logo.height / 2 })[0],
      )
      .toBeGreaterThan(200);
    await expect(page.locator('.meters dt')).toHaveText([term, 'Miză', 'Câștig']);
    await expect(page.locator('img')).toHaveCount(0);
    // An accent too dark to read is lightened.
    await table.press('settings');
    await expectNoAxeViolations(page, 'a dark accent');
    cdn.close();
  },
);

test('each theme has its own felt, and the address can pick one', { tag: '@slow' }, async ({ table }) => {
  const felts = [];
  for (const theme of ['emerald', 'sapphire', 'ruby']) {
    await table.open({ theme });
    felts.push((await coloursOf(table)).felt);
  }
  expect(felts).toEqual(['gbr', 'bgr', 'rbg']);
});

test(
  'currencies of 0, 3 and 8 decimals, and codes that Intl refuses, show exactly',
  { tag: '@slow' },
  async ({ table, page }) => {
    const funBalance = 999_999_999_999_998;
    const currencies = {
      JPY: { decimals: 0, funBalance },
      KWD: { decimals: 3, funBalance },
      mBTC: { decimals: 8, funBalance },
    };
    for (const [currency, text] of [
      ['JPY', '¥999,999,999,999,998'],
      ['KWD', 'KWD 999,999,999,999.998'],
      ['mBTC', 'mBTC 9,999,999.99999998'],
    ]) {
      await table.open({ config: { table: { currencies } }, currency });
      await expect(page.locator('[data-meter="balance"]')).toHaveText(text);
    }
  },
);
