import { newRail, pickOnRail, type BetSlip } from '../../../client/game/betting.ts';
import type { GameState } from '../../../client/game/state.ts';
import { boxesOf } from '../../../engine/rules.ts';
import { paytablesOf } from '../../../engine/side-bets.ts';
import { advise } from '../../../odds/advice.ts';
import { previewState, type Examples, type PreviewState, type Script } from './builders.ts';

const LINK = 'https://casino.example/';

export const REGULATED_TABLE = {
  jurisdiction: { profile: 'GB', clock: true, safetyLinks: true },
  links: { selfTest: LINK, limits: LINK, selfExclusion: LINK },
  termsUrl: LINK,
};

export const IN_PLAY: Script = { boxes: ['8S 8D', 'AH AD', 'KD QS'], dealer: '6C 7H' };
const OFFERED: Script = { boxes: ['9S 7D', '7D KC', '8C TH'], dealer: 'AH 5S' };
const MIXED_OFFERS: Script = { boxes: ['9S 7D', '7D KC', 'AC TH'], dealer: 'AH 5S' };

export function longSitting({ amount }: Examples): GameState['sitting'] {
  const beganAt = Date.now() - 3_725_000;
  return { beganAt, checkedAt: beganAt, dealAt: 0, net: amount(-123_450) };
}

/** A chip on every spot, and a second on the middle box. */
export function fullSlip({ table, amount }: Examples): BetSlip {
  const { rules } = table();
  const kinds = ['main' as const, ...paytablesOf(rules).map(({ kind }) => kind)];
  const spots = Array.from({ length: boxesOf(rules) }, (_, box) =>
    kinds.map((kind) => ({ box, kind })),
  ).flat();
  const middle = { box: Math.floor(boxesOf(rules) / 2), kind: 'main' as const };
  return [...spots, middle].map((spot) => ({ ...spot, value: amount(2500) }));
}

/** A lone hand has room to spare on any layout. */
function roundState(id: string, title: string, script: Script): PreviewState {
  const alsoOn = script.boxes.length > 1 ? 'each layout' : undefined;
  return previewState(id, title, ({ view }) => ({ view: view(script) }), alsoOn);
}

function hintState(id: string, title: string, script: Script, alsoOn?: 'each layout'): PreviewState {
  return previewState(
    id,
    title,
    (examples) => {
      const view = examples.view(script);
      return { state: { advice: advise(examples.table().rules, view) }, view };
    },
    alsoOn,
  );
}

export const BETTING = [
  previewState('empty', 'Empty table', () => ({})),
  previewState(
    'bets',
    'Chips placed',
    (examples) => ({ state: { slip: fullSlip(examples) } }),
    'each layout',
  ),
  previewState('high-chips', 'The highest chips', ({ table }) => {
    const { chips, limits } = table();
    return { state: { rail: pickOnRail(newRail(chips, limits.min), chips.length - 1) } };
  }),
  previewState(
    'last-bets',
    'After some rounds',
    (examples) => {
      const { amount } = examples;
      const recent = [5000, 0, 2500].map((returned) => ({
        staked: amount(2500),
        returned: amount(returned),
      }));
      return {
        state: { lastSlip: fullSlip(examples), recent, roundId: '3f2c9a60-7b1e-4d58-9c04-5e8a1d27b6f3' },
        props: { mode: 'real' },
      };
    },
    'each layout',
  ),
  previewState('broke', 'Out of play money', () => ({ state: { balance: 0 } })),
  previewState('preview', 'Preview mode', () => ({ props: { mode: 'preview' } }), 'each layout'),
  previewState('soft-17', 'Dealer hits soft 17', ({ on }) => ({
    state: { table: on('classic', { dealerHitsSoft17: true }).table({ game: undefined }) },
  })),
  previewState(
    'strip',
    'Regulator’s strip',
    (examples) => ({
      state: { table: examples.table(REGULATED_TABLE, 'real'), sitting: longSitting(examples) },
      props: { mode: 'real' },
    }),
    'each layout',
  ),
];

export const PLAY = [
  roundState('insurance', 'Insurance', OFFERED),
  previewState('mixed-offers', 'Insurance, with a blackjack to come', ({ view }) => ({
    view: view(MIXED_OFFERS),
  })),
  roundState('even-money', 'Even money', { boxes: ['AS KD'], dealer: 'AH 5S' }),
  previewState('turn', 'Your turn', ({ view }) => ({ view: view(IN_PLAY) }), 'each title'),
  roundState('split-turn', 'Split hands', {
    boxes: ['8S 8D split TD 3C stand stand', '9H 9D split 7S 4H', 'KD QS'],
    dealer: 'TC 8H',
  }),
  hintState('hint', 'Hint', IN_PLAY, 'each layout'),
  hintState('offer-hint', 'Hint on an offer', OFFERED),
  hintState('mixed-hint', 'Hint on mixed offers', MIXED_OFFERS),
  previewState('confirm-hit', 'Asked before a Hit', ({ view }) => ({
    state: { notice: { reason: 'confirm', action: 'hit', total: 18 } },
    view: view({ boxes: ['KS 8D'], dealer: '6H TC' }),
  })),
  previewState('confirm-stand', 'Asked before a Stand', ({ view }) => ({
    state: { notice: { reason: 'confirm', action: 'stand', total: 9 } },
    view: view({ boxes: ['4S 5D'], dealer: '6H TC' }),
  })),
];

export const RESULTS = [
  roundState('won', 'Win and blackjack', {
    boxes: ['KH QS stand', 'AS KD', '9D 9S stand'],
    dealer: '6C TH 9C',
  }),
  roundState('push', 'Stake returned', { boxes: ['KS 9D stand'], dealer: 'QH 9C' }),
  roundState('part', 'Partly returned', {
    boxes: ['KS QD stand', 'KH QC split 6H 9S hit 8C stand', '9D 7S stand'],
    dealer: 'TC 9H',
  }),
  roundState('lost', 'Dealer wins', { boxes: ['KS 8D decline stand'], dealer: 'AH QC' }),
  roundState('even-money-paid', 'Even money and insurance', {
    boxes: ['AS KD accept', '7D KC accept stand', '8C TH accept stand'],
    dealer: 'AH KS',
  }),
  roundState('split-results', 'Every box split', {
    boxes: ['8S 8D split TD 3C stand stand', '9H 9D split TS 4H stand hit KH', 'KD QS split AS QH stand'],
    dealer: 'TC 8H',
  }),
  previewState('void', 'Round void', ({ view }) => ({
    state: { notice: { reason: 'void' } },
    view: { ...view(IN_PLAY), phase: 'void', active: null, actions: [] },
  })),
];
