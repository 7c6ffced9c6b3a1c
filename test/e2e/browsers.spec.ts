import { readdirSync, readFileSync } from 'node:fs';
import { Linter } from 'eslint';
import { browsersWithout, features } from '../../scripts/new-built-ins.js';
import { expect, test } from './support/table.ts';

/** Paths such as `['Array', 'findLast']`, of all that one of the oldest browsers lacks. */
function tooNewIn(group, path = []) {
  return Object.entries(group).flatMap(([key, feature]) => {
    if (key === '__compat') return [];
    const here = [...path, key.replace(/_static$/, '')];
    return browsersWithout(feature).length > 0 ? [here] : tooNewIn(feature, here);
  });
}

function removeBuiltIns(paths) {
  for (const path of paths) {
    const owner = path.slice(0, -1).reduce((object, name) => object?.[name], window);
    for (const holder of [owner, owner?.prototype, owner === Window && window])
      if (Object(holder) === holder) Reflect.deleteProperty(holder, path.at(-1));
  }
}

// The linter checks our own code. This checks the libraries too, and each test for a feature.
test('the game plays with only the built-ins of the oldest browsers @webgl', async ({ table, page }) => {
  await page.addInitScript(removeBuiltIns, tooNewIn({ ...features.api, ...features.javascript.builtins }));
  const warnings = [];
  page.on('console', (message) => /no sound/.test(message.text()) && warnings.push(message.text()));
  await table.open({ cards: 'KS 9H QD 8C', settings: { speed: 'turbo' } });
  expect(await page.evaluate('[[].findLast, window.structuredClone, new Path2D().roundRect]')).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  await table.bet(1000, 0);
  await table.press('deal hint');
  await expect(page.locator('[data-notice="hint"]')).toBeAttached();
  await table.press('stand');
  await table.expectMeters({ balance: 101000 });
  await table.press('rules');
  await expect(page.getByRole('dialog')).toContainText('99.59%');
  expect(warnings).toEqual([]);
});

test('the styles have no selector, rule or function that the oldest browsers would drop', () => {
  const { selectors, 'at-rules': atRules, types } = features.css;
  const uses = (css, pattern, group) =>
    Array.from(css.matchAll(pattern), ([, name]) => name).filter(
      (name) => browsersWithout(group[name]).length > 0,
    );
  const tooNew = (css) => [
    ...uses(css, /:([a-z-]+)(?=[^;{}]*\{)/g, selectors),
    ...uses(css, /@([a-z-]+)/g, atRules),
    ...uses(css, /([a-z-]+)\(/g, { ...types, ...types.color }),
  ];
  expect(tooNew('a:has(b){color:color-mix(in srgb,red,blue)} @container (width>0){}')).toHaveLength(3);
  const sheets = readdirSync('src/client', { recursive: true }).filter((name) => name.endsWith('.css'));
  expect(sheets.flatMap((name) => tooNew(readFileSync(`src/client/${name}`, 'utf8')))).toEqual([]);
});

test.describe('an older browser', () => {
  test.use({ expectedErrors: /is not a function/ });

  test('is told in its language that it is too old', async ({ table, page }) => {
    const [, inline] = /<script>(.*?)<\/script>/s.exec(readFileSync('dist/web/index.html', 'utf8'));
    expect(new Linter().verify(inline, { languageOptions: { ecmaVersion: 2015 } })).toEqual([]);

    await page.addInitScript(removeBuiltIns, [
      ['Object', 'hasOwn'],
      ['Object', 'fromEntries'],
      ['Intl', 'Locale'],
      ['String', 'replaceAll'],
      ['Element', 'append'],
    ]);
    await table.open({ lang: 'ar_EG', phase: 'error' });
    await expect(page.locator('#fault-message')).toHaveText(/^هذا المتصفح أقدم/);
    await expect(page.locator('html')).toHaveAttribute('dir', 'rtl');
    await expect(page.getByRole('button')).toHaveCount(0);
  });
});

test.describe('a browser that is out of canvases', () => {
  test.use({ expectedErrors: /canvas/i });
  const refuseCanvases = () => (HTMLCanvasElement.prototype.getContext = () => null);

  test('says so, in mid-game and at the start', async ({ table, page }) => {
    const message = page.locator('#fault-message');
    await table.open({ lang: 'ro' });
    await page.evaluate(refuseCanvases);
    await page.setViewportSize({ width: 450, height: 800 });
    await expect(message).toHaveText(/^Masa nu a putut fi afișată/);

    await page.addInitScript(refuseCanvases);
    await table.open({ lang: 'de', phase: 'error' });
    await expect(message).toHaveText(/^Der Tisch konnte nicht dargestellt werden/);
  });
});
