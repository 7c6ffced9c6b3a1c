import { game as GAME_NAMES } from '../../../../locales/en.json';
import { THEMES } from '../../../config/brand.ts';
import type { Option } from '../../widgets.tsx';
import { GAME_URL, type Casino } from '../api.ts';
import { mountOptions } from '../game-frame.tsx';

export const DEVICES = {
  fit: { label: 'Fit', size: undefined },
  phone: { label: 'Phone', size: [390, 780] },
  sideways: { label: 'Sideways', size: [844, 390] },
  tablet: { label: 'Tablet', size: [820, 1100] },
  desktop: { label: 'Desktop', size: [1280, 720] },
} as const;

export type Choice = 'mode' | 'lang' | 'table' | 'currency' | 'theme' | 'device';
export type Choices = Record<Choice, string>;
export type Options = Record<Choice | 'game', readonly Option[]>;

const JURISDICTION_NAMES = {
  GB: 'Great Britain',
  SE: 'Sweden',
  MT: 'Malta',
  RO: 'Romania',
  NL: 'Netherlands',
  ES: 'Spain',
  'CA-ON': 'Ontario',
  none: 'None',
};

export function optionsFor({ tables, languages }: Casino, table: string): Options {
  const named = (code: string): string => new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code;
  // A table is listed by its game if it names one, and otherwise by its jurisdiction.
  const games = [...tables].flatMap(([key, { game, name }]): Option[] =>
    game ? [[key, name ?? GAME_NAMES[game]]] : [],
  );
  const markets = [...tables].flatMap(([key, { game, jurisdiction }]): Option[] =>
    game ? [] : [[key, JURISDICTION_NAMES[jurisdiction.profile ?? 'none']]],
  );
  return {
    mode: [
      ['fun', 'Fun'],
      ['real', 'Real'],
    ],
    lang: languages.map((code) => [code, named(code)]),
    game: tableList(games, table),
    table: tableList(markets, table),
    currency: Object.keys(tables.get(table)?.currencies ?? {}).map((code) => [code, code]),
    theme: [['', 'own'], ...THEMES.map((theme): Option => [theme, theme])],
    device: Object.entries(DEVICES).map(([name, { label }]) => [name, label]),
  };
}

/** Tells equal labels apart, and shows a dash while the current table is in the other list. */
function tableList(listed: readonly Option[], current: string): Option[] {
  const options = listed.map(([key, label]): Option => [
    key,
    listed.filter(([, other]) => other === label).length > 1 ? `${label} (${key})` : label,
  ]);
  return listed.some(([key]) => key === current) ? options : [[current, '–'], ...options];
}

/** Each requested choice that is on offer, and a default for the rest. */
export function resolveChoices(casino: Casino, requested: Partial<Choices>): Choices {
  const { tables } = casino;
  const names = [...tables.keys()];
  const table = names.find((name) => name === requested.table) ?? names[0] ?? '';
  const options = optionsFor(casino, table);
  const pick = (choice: Choice, otherwise: string): string =>
    options[choice].find(([value]) => value === requested[choice])?.[0] ?? otherwise;
  const { currency = '' } = tables.get(table) ?? {};
  return {
    mode: pick('mode', 'fun'),
    lang: pick('lang', 'en'),
    table,
    currency: pick('currency', currency),
    theme: pick('theme', ''),
    device: pick('device', 'fit'),
  };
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
