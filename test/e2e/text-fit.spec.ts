import { PSEUDO_LANGUAGES } from '../../src/apps/workbench/pseudo.ts';
import { LANGUAGES } from '../l10n/support.ts';
import { Workbench } from './support/workbench.ts';
import { expect, test } from './support/table.ts';

const EVERY_LANGUAGE = [...LANGUAGES, ...Object.keys(PSEUDO_LANGUAGES)];

/** Released keys that the game no longer uses. They stay, so that an operator's file stays valid. */
const RETIRED_KEYS = ['rules.controls.enlarge'];

// The game's frame has its own size, and a small window leaves less of the workbench to paint.
test.use({ viewport: { width: 360, height: 240 }, timeScale: 1 });

const named = ({ flag, key, text, state, title }) => `${flag} ${key}: “${text}” in ${state} on ${title}`;

async function faultsOf(workbench) {
  const flags = await workbench.flags();
  await expect(workbench.page.locator('.failure')).toHaveCount(0);
  return flags.filter(({ flag }) => flag !== 'shrunk');
}

test('every key is shown or spoken in some state, and German fits the smallest phone on every title', async ({
  table,
  page,
}) => {
  const workbench = new Workbench(page);
  await workbench.open(table.site.url, { size: '320x568', lang: 'de', state: 'loading' });
  expect((await faultsOf(workbench)).map(named)).toEqual([]);
  await workbench.check('tab', 'texts');
  await workbench.check('filter', 'all');
  await expect(page.locator('.texts [data-key="say.faceDown"]')).toHaveAttribute('data-way', 'spoken');
  expect(await page.locator('.texts li:not([data-way]) code').allTextContents()).toEqual(RETIRED_KEYS);
});

// The workbench measures every title. Only the states that no title changes are left to the chosen one.
for (const [size, languages] of [
  ['320x568', EVERY_LANGUAGE.filter((language) => language !== 'de')],
  ['568x320', ['de', 'ar']],
  ['1280x720', [...LANGUAGES, 'en-XA']],
]) {
  test(
    `all text fits on every title at ${size}: ${languages.join(' ')}`,
    { tag: '@slow' },
    async ({ table, page }) => {
      test.slow();
      const workbench = new Workbench(page);
      await workbench.open(table.site.url, { size, lang: languages[0], state: 'loading' });
      for (const [index, lang] of languages.entries()) {
        await workbench.choose({ lang, game: index % 2 ? 'multihand' : 'classic' });
        await expect(workbench.game.locator('html')).toHaveAttribute('lang', lang);
        expect.soft((await faultsOf(workbench)).map(named), lang).toEqual([]);
        expect
          .soft(await page.locator('.findings li, .progress .borrowed').allTextContents(), lang)
          .toEqual([]);
      }
      const wholeFonts = table.site.requests.filter((name) => /latin.*normal.*woff2/.test(name));
      expect(wholeFonts, 'the cut-down fonts hold every letter').toEqual([]);
    },
  );
}

test(
  'the longest amounts are never cut, and their chips can be read',
  { tag: '@slow' },
  async ({ table, page }) => {
    const workbench = new Workbench(page);
    await workbench.open(table.site.url, { size: '320x568', lang: 'de', currency: 'IDR', state: 'loading' });
    // An amount of a dozen digits may shrink below 8 px on a button or the sign of so small a phone.
    const faults = (await faultsOf(workbench)).filter(({ flag, key }) => flag !== 'tiny' || key !== 'figure');
    expect(faults.map(named)).toEqual([]);
  },
);

test(
  'text that does not fit is found: on a button, the felt, a chip, a dialog, the lobby, and on one title alone',
  { tag: '@slow' },
  async ({ table, page }) => {
    // Marks that the game's own fonts have, and pile up.
    const tall = `X${'\u0308\u0304'.repeat(4)}`;
    const texts = {
      'term.fun': 'W'.repeat(40),
      'term.balance': 'W'.repeat(16),
      'reality.title': 'M'.repeat(40),
      'cover.retry': 'N'.repeat(40),
      'action.deal': 'Deal the cards out now',
      'action.hit': 'Take one more card from the shoe',
      'outcome.push': 'Nobody has won',
      'outcome.bust': tall,
      'felt.min': 'The smallest bet',
      'felt.blackjack': 'A natural blackjack is always paid at {{odds}}',
      'felt.insurance': `${tall} {{odds}}`,
      'felt.poker': 'Three-card poker hand',
      'game.vegas-strip':
        'Blackjack as it is played on the Strip in Las Vegas, with four decks and up to four hands',
      'box.only': 'The one and only box that this table has for you to put a bet on, in the middle',
      'notice.resumed': 'Long '.repeat(150),
      'rules.surrender': 'W'.repeat(60),
      'lobby.heading': 'W'.repeat(40),
    };
    table.site.overrides.set('locales/en.json', JSON.stringify(texts));
    const currencies = { EUR: { max: 123_456_780, chips: [100, 500, 1000, 2500, 5000, 123_456_780] } };
    table.site.overrides.set('config.json', JSON.stringify({ table: { currencies } }));
    const workbench = new Workbench(page);
    await workbench.open(table.site.url, { size: '320x568' });
    await page.locator('[name="size"]').focus();
    const flags = (await workbench.flags()).flatMap(({ flag, key, title }) => [
      `${flag} ${key}`,
      `${flag} ${key} ${title}`,
    ]);
    const expected = [
      'clipped term.fun',
      'clipped term.balance',
      'clipped reality.title',
      'clipped cover.retry',
      'shrunk action.deal',
      'tiny action.hit',
      'tiny outcome.push',
      'clipped outcome.bust',
      'tiny felt.min',
      'shrunk felt.blackjack',
      'clipped felt.insurance',
      'tiny felt.poker',
      'tiny game.vegas-strip',
      'tiny say.turn single-deck',
      'tiny chip face',
      'overlapping notice.resumed',
      'clipped rules.surrender atlantic-city',
      'clipped lobby.heading',
    ];
    expect(
      expected.filter((flag) => !flags.includes(flag)),
      flags.join(),
    ).toEqual([]);
    await expect(page.locator('[name="size"]'), 'measuring dialogs leaves the focus alone').toBeFocused();
    await expect(page.locator('.verdict')).toContainText('Faults in');
    await expect(page.locator('.mark[data-key="term.fun"]')).toHaveAttribute('data-flag', 'clipped');
    await expect(page.locator('.mark[data-key="felt.min"]')).toHaveAttribute('data-flag', 'tiny');
  },
);
