import { THEMES } from '../../config/brand.ts';
import type { MountOptions } from '../../embed/index.ts';
import { GAME_URL, type Tables } from './api.ts';

/** Put here by the build. */
declare const SHIPPED_LANGUAGES: readonly string[];

export const DEVICES = {
  fit: { label: 'Fit', size: undefined },
  phone: { label: 'Phone', size: [390, 780] },
  sideways: { label: 'Sideways', size: [844, 390] },
  tablet: { label: 'Tablet', size: [820, 1100] },
  desktop: { label: 'Desktop', size: [1280, 720] },
} as const;

export type Choice = 'mode' | 'lang' | 'table' | 'currency' | 'theme' | 'device';
export type Choices = Record<Choice, string>;
export type Options = Record<Choice, readonly (readonly [value: string, label: string])[]>;

const JURISDICTION_NAMES = { GB: 'Great Britain', SE: 'Sweden', MT: 'Malta', RO: 'Romania', none: 'None' };

export function optionsFor(tables: Tables, table: string): Options {
  const named = (code: string): string => new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code;
  const markets = [...tables].map(
    ([name, { jurisdiction }]) => [name, JURISDICTION_NAMES[jurisdiction.profile ?? 'none']] as const,
  );
  return {
    mode: [
      ['fun', 'Fun'],
      ['real', 'Real'],
    ],
    lang: SHIPPED_LANGUAGES.map((code) => [code, named(code)]),
    table: markets.map(([name, market]) => [
      name,
      markets.filter(([, other]) => other === market).length > 1 ? `${market} (${name})` : market,
    ]),
    currency: Object.keys(tables.get(table)?.currencies ?? {}).map((code) => [code, code]),
    theme: THEMES.map((theme) => [theme, theme]),
    device: Object.entries(DEVICES).map(([name, { label }]) => [name, label]),
  };
}

/** Each requested choice that is on offer, and a default for the rest. */
export function resolveChoices(tables: Tables, requested: Partial<Choices>): Choices {
  const names = [...tables.keys()];
  const table = names.find((name) => name === requested.table) ?? names[0] ?? '';
  const options = optionsFor(tables, table);
  const pick = (choice: Choice, otherwise: string): string =>
    options[choice].find(([value]) => value === requested[choice])?.[0] ?? otherwise;
  const { currency = '', brand } = tables.get(table) ?? {};
  return {
    mode: pick('mode', 'fun'),
    lang: pick('lang', 'en'),
    table,
    currency: pick('currency', currency),
    theme: pick('theme', brand?.theme ?? 'emerald'),
    device: pick('device', 'fit'),
  };
}

/** A real-money token brings its own table and currency. */
export function mountOptions({ mode, lang, table, currency, theme }: Choices, token?: string): MountOptions {
  return mode === 'real'
    ? { url: GAME_URL, mode, token, lang, theme }
    : { url: GAME_URL, mode: 'fun', lang, currency, ...(table && { table }), theme };
}

export function snippetFor(choices: Choices): string {
  const { mode, table, currency } = choices;
  const options = Object.entries(mountOptions(choices, 'TOKEN')).map(
    ([name, value]) => `    ${name}: '${String(value)}',`,
  );
  return [
    '<div id="game" style="height: 100dvh"></div>',
    '<script type="module">',
    `  import { mount } from '${GAME_URL}embed.js';`,
    ...(mode === 'real'
      ? [`  // For a TOKEN, POST ${JSON.stringify({ ...(table && { table }), currency })} to /demo/players.`]
      : []),
    "  const game = mount(document.querySelector('#game'), {",
    ...options,
    '  });',
    "  game.on('roundEnded', console.log);",
    '</script>',
  ].join('\n');
}
