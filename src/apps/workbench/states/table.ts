import type { GameState } from '../../../client/game/state.ts';
import { DEFAULT_RULES } from '../../../engine/rules.ts';
import type { RoundView } from '../../../engine/view.ts';
import { advise } from '../../../odds/advice.ts';
import { previewState, recordOf, stateOf, tableOf, viewAfter, type PreviewState } from './builders.ts';

const ONE_BOX = [0, 2500, 0];
const THREE_BOXES = [2500, 12500, 1000];
const SIX_HANDS = '8S 9H KD TC 8D 9D QS 8H TD 3C 9S 4H KH AS QH';
const SLIP = [0, 1, 1, 2].map((box) => ({ box, value: 2500 }));
const LINK = 'https://casino.example/';

export const REGULATED_TABLE = {
  jurisdiction: { profile: 'GB', clock: true, safetyLinks: true },
  links: { selfTest: LINK, limits: LINK, selfExclusion: LINK },
  termsUrl: LINK,
};

export const IN_PLAY = recordOf(THREE_BOXES, '8S AH KD 6C 8D 6D QS 7H');

export function longSitting(): GameState['sitting'] {
  const beganAt = Date.now() - 3_725_000;
  return { beganAt, checkedAt: beganAt, dealAt: 0, net: -123_450 };
}

function roundState(
  id: string,
  title: string,
  bets: number[],
  cards: string,
  actions?: string,
): PreviewState {
  return previewState(id, title, () => ({ state: stateOf({}, viewAfter(recordOf(bets, cards, actions))) }));
}

function withHint(view: RoundView): GameState {
  const advice = advise(DEFAULT_RULES, view);
  return stateOf({ advice, notice: { reason: 'hint', best: advice.best } }, view);
}

export const BETTING = [
  previewState('empty', 'Empty table', () => ({ state: stateOf() })),
  previewState('bets', 'Chips placed', () => ({ state: stateOf({ slip: SLIP }) })),
  previewState('broke', 'Out of play money', () => ({ state: stateOf({ balance: 0 }) })),
  previewState('preview', 'Preview mode', () => ({ state: stateOf(), props: { mode: 'preview' } })),
  previewState('soft-17', 'Dealer hits soft 17', () => ({
    state: stateOf({ table: tableOf({ rules: { dealerHitsSoft17: true } }) }),
  })),
  previewState('strip', 'Regulator’s strip', () => ({
    state: stateOf({ table: tableOf(REGULATED_TABLE, 'real'), sitting: longSitting() }),
    props: { mode: 'real' },
  })),
];

export const PLAY = [
  roundState('insurance', 'Insurance', THREE_BOXES, '9S 7D 8C AH 7D KC TH 5S'),
  roundState('even-money', 'Even money', ONE_BOX, 'AS AH KD 5S'),
  previewState('turn', 'Your turn', () => ({ state: stateOf({}, viewAfter(IN_PLAY)) })),
  roundState('split-turn', 'Split hands', THREE_BOXES, SIX_HANDS, 'split stand stand split'),
  previewState('hint', 'Hint', () => ({ state: withHint(viewAfter(IN_PLAY)) })),
  previewState('offer-hint', 'Hint on an offer', () => ({
    state: withHint(viewAfter(recordOf(THREE_BOXES, '9S 7D 8C AH 7D KC TH 5S'))),
  })),
];

export const RESULTS = [
  roundState('won', 'Win and blackjack', THREE_BOXES, 'AS KH 9D 6C KD QH 9S TH 9C', 'stand stand'),
  roundState('push', 'Stake returned', ONE_BOX, 'KS QH 9D 9C', 'stand'),
  roundState('part', 'Partly returned', THREE_BOXES, 'KS KH 9D TC QD 6H 8S 9H 9C', 'stand hit stand'),
  roundState('lost', 'Dealer wins', ONE_BOX, 'KS AH 8D QC', 'decline'),
  roundState(
    'even-money-paid',
    'Even money and insurance',
    THREE_BOXES,
    'AS 7D 8C AH KD KC TH KS',
    'accept-all',
  ),
  roundState(
    'split-results',
    'Six results',
    THREE_BOXES,
    SIX_HANDS,
    'split stand stand split stand hit split stand',
  ),
  previewState('void', 'Round void', () => ({
    state: stateOf(
      { notice: { reason: 'void' } },
      { ...viewAfter(IN_PLAY), phase: 'void', active: null, actions: [] },
    ),
  })),
];
