import type { GameState } from '../../../client/game/state.ts';
import type { RoundRecord } from '../../../engine/record.ts';
import { DEFAULT_RULES } from '../../../engine/rules.ts';
import { advise } from '../../../odds/advice.ts';
import { previewState, recordOf, tableOf, viewAfter, type PreviewState } from './builders.ts';

const ONE_BOX = [0, 2500, 0];
const THREE_BOXES = [2500, 12500, 1000];
const SIX_HANDS = '8S 9H KD TC 8D 9D QS 8H TD 3C 9S 4H KH AS QH';
const OFFERED = '9S 7D 8C AH 7D KC TH 5S';
const SLIP = [0, 1, 1, 2].map((box) => ({ box, kind: 'main' as const, value: 2500 }));
const RECENT = [5000, 0, 2500].map((returned) => ({ staked: 2500, returned }));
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

function roundState(id: string, title: string, ...round: Parameters<typeof recordOf>): PreviewState {
  return previewState(id, title, () => ({ view: viewAfter(recordOf(...round)) }));
}

function hintState(id: string, title: string, played: RoundRecord): PreviewState {
  return previewState(id, title, () => {
    const view = viewAfter(played);
    return { state: { advice: advise(DEFAULT_RULES, view) }, view };
  });
}

export const BETTING = [
  previewState('empty', 'Empty table', () => ({})),
  previewState('bets', 'Chips placed', () => ({ state: { slip: SLIP } })),
  previewState('last-bets', 'After some rounds', () => ({
    state: { lastSlip: SLIP, recent: RECENT, roundId: '3f2c9a60-7b1e-4d58-9c04-5e8a1d27b6f3' },
    props: { mode: 'real' },
  })),
  previewState('broke', 'Out of play money', () => ({ state: { balance: 0 } })),
  previewState('preview', 'Preview mode', () => ({ props: { mode: 'preview' } })),
  previewState('soft-17', 'Dealer hits soft 17', () => ({
    state: { table: tableOf({ rules: { dealerHitsSoft17: true } }) },
  })),
  previewState('strip', 'Regulator’s strip', () => ({
    state: { table: tableOf(REGULATED_TABLE, 'real'), sitting: longSitting() },
    props: { mode: 'real' },
  })),
];

export const PLAY = [
  roundState('insurance', 'Insurance', THREE_BOXES, OFFERED),
  roundState('mixed-offers', 'Insurance, with a blackjack to come', THREE_BOXES, '9S 7D AC AH 7D KC TH 5S'),
  roundState('even-money', 'Even money', ONE_BOX, 'AS AH KD 5S'),
  previewState('turn', 'Your turn', () => ({ view: viewAfter(IN_PLAY) })),
  roundState('split-turn', 'Split hands', THREE_BOXES, SIX_HANDS, 'split stand stand split'),
  hintState('hint', 'Hint', IN_PLAY),
  hintState('offer-hint', 'Hint on an offer', recordOf(THREE_BOXES, OFFERED)),
  hintState('mixed-hint', 'Hint on mixed offers', recordOf(THREE_BOXES, '9S 7D AC AH 7D KC TH 5S')),
  previewState('confirm-hit', 'Asked before a Hit', () => ({
    state: { notice: { reason: 'confirm', action: 'hit', total: 18 } },
    view: viewAfter(recordOf(ONE_BOX, 'KS 6H 8D TC')),
  })),
  previewState('confirm-stand', 'Asked before a Stand', () => ({
    state: { notice: { reason: 'confirm', action: 'stand', total: 9 } },
    view: viewAfter(recordOf(ONE_BOX, '4S 6H 5D TC')),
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
    state: { notice: { reason: 'void' } },
    view: { ...viewAfter(IN_PLAY), phase: 'void', active: null, actions: [] },
  })),
];
