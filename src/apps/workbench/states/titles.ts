// States that need one title's rules, whichever title is chosen.
import { TITLE_NAMES, type Title } from '../../../config/titles.ts';
import type { Rules } from '../../../engine/rules.ts';
import { advise } from '../../../odds/advice.ts';
import { previewState, type Examples, type PreviewState, type Script, type StateSetup } from './builders.ts';
import { fullSlip } from './table.ts';

type Game = readonly [title: Title, rules?: Partial<Rules>];

function stateAt(
  id: string,
  title: string,
  game: Game,
  setUp: (examples: Examples) => StateSetup,
): PreviewState {
  return previewState(id, title, ({ on }) => {
    const examples = on(...game);
    const { state, ...setup } = setUp(examples);
    return { ...setup, state: { table: examples.table(), ...state } };
  });
}

function roundAt(id: string, title: string, game: Game, script: Script): PreviewState {
  return stateAt(id, title, game, ({ view }) => ({ view: view(script) }));
}

function pressAt(id: string, title: string, game: Game, action: string, more?: StateSetup): PreviewState {
  return stateAt(id, title, game, () => ({ presses: [`[data-action="${action}"]`], ...more }));
}

export const SIDE_BETS_WON: Script = { boxes: ['7H 7H', '7D 7H', '8H 9H'], dealer: '7H TC' };

export const TITLES = [
  ...TITLE_NAMES.map((game) => stateAt(`game-${game}`, `Felt: ${game}`, [game], () => ({}))),
  stateAt('side-chips', 'Side bets placed', ['multihand'], (examples) => ({
    state: { slip: fullSlip(examples) },
  })),
  roundAt('side-results', 'Side bets decided', ['side-bets'], SIDE_BETS_WON),
  roundAt('five-results', 'Five boxes settled', ['multihand'], {
    boxes: ['KS KH stand', '8D TS stand', 'AH KC', '2H 4H stand', 'TC 6D hit 9S'],
    bets: [2500, 2500, 12_500, 1000, 2500],
    dealer: '9H TH',
  }),
  stateAt('surrender-hint', 'Five moves and a hint', ['atlantic-city'], (examples) => {
    const view = examples.view({ boxes: ['8S 8D'], dealer: 'TH 7C' });
    return { state: { advice: advise(examples.table().rules, view) }, view };
  }),
  roundAt('surrendered', 'Surrendered', ['atlantic-city'], {
    boxes: ['TS 6D surrender', 'TD 5S surrender', '9C KC stand'],
    dealer: 'TH 9H',
  }),
  roundAt('fourth-hand', 'The fourth hand', ['atlantic-city'], {
    boxes: ['8S 8D split 8H 8C split 8S 2D split TD 3C stand stand stand'],
    dealer: '6H TC',
  }),
  roundAt('six-to-five', 'Insuring a blackjack', ['classic', { blackjackPays: '6:5' }], {
    boxes: ['AS KD'],
    dealer: 'AH 5S',
  }),
  pressAt('paytable', 'Paytable', ['side-bets'], 'paytable'),
  pressAt(
    'rules-own',
    'Rules, an operator’s own',
    ['single-deck', { holeCard: false, blackjackPays: '6:5', splitHands: 4, resplitAces: true }],
    'rules',
    { analyserFails: true },
  ),
];
