import type { GameState } from '../../../client/game/state.ts';
import { DEFAULT_RULES } from '../../../engine/rules.ts';
import type { RoundView } from '../../../engine/view.ts';
import { advise } from '../../../odds/advice.ts';
import { recordOf, situation, stateOf, tableOf, viewAfter, type Situation } from './situation.ts';

const ONE_BOX = [0, 2500, 0];
const THREE_BOXES = [2500, 12500, 1000];
const SIX_HANDS = '8S 9H KD TC 8D 9D QS 8H TD 3C 9S 4H KH AS QH';
const SLIP = [0, 1, 1, 2].map((box) => ({ box, value: 2500 }));
const LINK = 'https://casino.example/';

export const WATCHFUL = {
  jurisdiction: { profile: 'GB', clock: true, safetyLinks: true },
  links: { selfTest: LINK, limits: LINK, selfExclusion: LINK },
  termsUrl: LINK,
};

export const IN_PLAY = recordOf(THREE_BOXES, '8S AH KD 6C 8D 6D QS 7H');

export function longSitting(): GameState['sitting'] {
  const beganAt = Date.now() - 3_725_000;
  return { beganAt, checkedAt: beganAt, dealAt: 0, net: -123_450 };
}

function round(id: string, title: string, bets: number[], cards: string, actions?: string): Situation {
  return situation(id, title, () => ({ state: stateOf({}, viewAfter(recordOf(bets, cards, actions))) }));
}

function hinted(view: RoundView): GameState {
  const advice = advise(DEFAULT_RULES, view);
  return stateOf({ advice, notice: { reason: 'hint', best: advice.best } }, view);
}

export const BETTING = [
  situation('empty', 'Empty table', () => ({ state: stateOf() })),
  situation('bets', 'Chips placed', () => ({ state: stateOf({ slip: SLIP }) })),
  situation('broke', 'Out of play money', () => ({ state: stateOf({ balance: 0 }) })),
  situation('preview', 'Preview mode', () => ({ state: stateOf(), props: { mode: 'preview' } })),
  situation('soft-17', 'Dealer hits soft 17', () => ({
    state: stateOf({ table: tableOf({ rules: { dealerHitsSoft17: true } }) }),
  })),
  situation('strip', 'Regulator’s strip', () => ({
    state: stateOf({ table: tableOf(WATCHFUL, 'real'), sitting: longSitting() }),
    props: { mode: 'real' },
  })),
];

export const PLAY = [
  round('insurance', 'Insurance', THREE_BOXES, '9S 7D 8C AH 7D KC TH 5S'),
  round('even-money', 'Even money', ONE_BOX, 'AS AH KD 5S'),
  situation('turn', 'Your turn', () => ({ state: stateOf({}, viewAfter(IN_PLAY)) })),
  round('split-turn', 'Split hands', THREE_BOXES, SIX_HANDS, 'split stand stand split'),
  situation('hint', 'Hint', () => ({ state: hinted(viewAfter(IN_PLAY)) })),
  situation('offer-hint', 'Hint on an offer', () => ({
    state: hinted(viewAfter(recordOf(THREE_BOXES, '9S 7D 8C AH 7D KC TH 5S'))),
  })),
];

export const RESULTS = [
  round('won', 'Win and blackjack', THREE_BOXES, 'AS KH 9D 6C KD QH 9S TH 9C', 'stand stand'),
  round('push', 'Stake returned', ONE_BOX, 'KS QH 9D 9C', 'stand'),
  round('part', 'Partly returned', THREE_BOXES, 'KS KH 9D TC QD 6H 8S 9H 9C', 'stand hit stand'),
  round('lost', 'Dealer wins', ONE_BOX, 'KS AH 8D QC', 'decline'),
  round('even-money-paid', 'Even money and insurance', THREE_BOXES, 'AS 7D 8C AH KD KC TH KS', 'accept-all'),
  round(
    'split-results',
    'Six results',
    THREE_BOXES,
    SIX_HANDS,
    'split stand stand split stand hit split stand',
  ),
  situation('void', 'Round void', () => ({
    state: stateOf(
      { notice: { reason: 'void' } },
      { ...viewAfter(IN_PLAY), phase: 'void', active: null, actions: [] },
    ),
  })),
];
