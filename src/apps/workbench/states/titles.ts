import type { BetSlip } from '../../../client/game/betting.ts';
import { TITLE_NAMES } from '../../../config/titles.ts';
import type { SideBets } from '../../../engine/side-bets.ts';
import { advise } from '../../../odds/advice.ts';
import { previewState, recordOf, tableOf, viewAfter, type PreviewState } from './builders.ts';

interface Play {
  readonly bets: readonly number[];
  readonly sideBets?: SideBets;
  readonly cards: string;
  readonly actions?: string;
  readonly hint?: true;
}

/** `config` is a table's part of `config.json`. */
function roundAt(id: string, title: string, config: object, play: Play): PreviewState {
  return previewState(id, title, () => {
    const table = tableOf(config);
    const { bets, sideBets, cards, actions } = play;
    const view = viewAfter({ ...recordOf(bets, cards, actions), rules: table.rules, sideBets });
    const advice = play.hint && advise(table.rules, view);
    return {
      state: { table, ...(advice && { advice }) },
      view,
    };
  });
}

function pressAt(id: string, title: string, config: object, action: string): PreviewState {
  return previewState(id, title, () => ({
    state: { table: tableOf(config) },
    presses: [`[data-action="${action}"]`],
  }));
}

const MULTIHAND = { game: 'multihand' };
const SIDE_BETS = { game: 'side-bets' };
const ATLANTIC_CITY = { game: 'atlantic-city' };
const FIVE = [2500, 2500, 12500, 1000, 2500];
const THREE = [2500, 12500, 1000];
const SLIP: BetSlip = FIVE.flatMap((_, box) =>
  (['main', 'pairs', 'poker'] as const).map((kind) => ({ box, kind, value: 2500 })),
);

export const SIDE_BETS_WON = {
  bets: THREE,
  sideBets: { pairs: [500, 500, 500], poker: [500, 500, 500] },
  cards: '7H 7D 8H 7H 7H 7H 9H TC',
};
const FOUR_HANDS = { bets: [0, 2500, 0], cards: '8S 6H 8D TC 8H 8C 8S 2D TD 3C 9C' };

export const TITLES = [
  ...TITLE_NAMES.map((game) =>
    previewState(`game-${game}`, `Felt: ${game}`, () => ({ state: { table: tableOf({ game }) } })),
  ),
  previewState('side-chips', 'Side bets placed', () => ({
    state: { table: tableOf(MULTIHAND), slip: SLIP },
  })),
  roundAt('side-results', 'Side bets decided', SIDE_BETS, SIDE_BETS_WON),
  roundAt('five-results', 'Five boxes settled', MULTIHAND, {
    bets: FIVE,
    sideBets: { pairs: [500, 500, 500, 500, 500], poker: [500, 500, 500, 500, 500] },
    cards: 'KS 8D AH 2H TC 9H KH TS KC 4H 6D TH 9S',
    actions: 'stand stand stand hit',
  }),
  roundAt('surrender-hint', 'Five moves and a hint', ATLANTIC_CITY, {
    bets: [0, 2500, 0],
    cards: '8S TH 8D 7C',
    hint: true,
  }),
  roundAt('surrendered', 'Surrendered', ATLANTIC_CITY, {
    bets: THREE,
    cards: 'TS TD 9C TH 6D 5S KC 9H',
    actions: 'surrender surrender stand',
  }),
  roundAt('fourth-hand', 'The fourth hand', ATLANTIC_CITY, {
    ...FOUR_HANDS,
    actions: 'split split split stand stand stand',
  }),
  roundAt(
    'six-to-five',
    'Insuring a blackjack',
    { rules: { blackjackPays: '6:5' } },
    { bets: [0, 2500, 0], cards: 'AS AH KD 5S' },
  ),
  pressAt('paytable', 'Paytable', SIDE_BETS, 'paytable'),
  pressAt('rules-side-bets', 'Rules, side bets', { ...SIDE_BETS, rules: { holeCard: false } }, 'rules'),
  pressAt('rules-surrender', 'Rules, surrender', ATLANTIC_CITY, 'rules'),
  pressAt('rules-one-box', 'Rules, one box', { game: 'single-deck' }, 'rules'),
];
