import { shownLimits } from '../../../client/game/session-limits.ts';
import type { GameState } from '../../../client/game/state.ts';
import type { Examples, PreviewState } from './builders.ts';
import { button, forMoney } from './dialogs.ts';
import { IN_PLAY, longSitting } from './table.ts';

const MINUTE_MS = 60_000;

/** A Spanish table with every tool, shortly before both limits. */
function limited(examples: Examples, change?: Partial<GameState>): Partial<GameState> {
  const { amount, table } = examples;
  const sitting = longSitting(examples);
  const [lost, won] = [-sitting.net, amount(265_000)];
  const totals = { openingBalance: amount(1_358_000), staked: amount(1_042_500), won, lost: won + lost };
  const limits = {
    minutes: 70,
    loss: amount(125_000),
    lost,
    playedMs: 62 * MINUTE_MS,
    lapsesInMs: 60 * MINUTE_MS,
  };
  return {
    table: table({ jurisdiction: 'ES', hint: true }, 'real'),
    sitting: { ...sitting, totals },
    sessionLimits: shownLimits(limits, Date.now()),
    ...change,
  };
}

function form(id: string, title: string, time: string, loss: string, submitted: boolean): PreviewState {
  return forMoney(id, title, (examples) => ({
    state: limited(examples, { sessionLimits: null, stop: 'unset' }),
    props: { typedLimits: { time, loss } },
    presses: submitted ? [button('set-limits')] : [],
  }));
}

export const SESSION = [
  form('limits', 'Setting limits', '', '', false),
  form('limits-missing', 'Limits left empty', '', '', true),
  form('limits-ambiguous', 'An amount with two readings', '90', '1.000', false),
  form('limits-failed', 'Limits not set', '90', '1000000', true),
  forMoney('limits-kept', 'Limits set elsewhere', (examples) => ({
    state: limited(examples, { notice: { reason: 'limits-kept' } }),
  })),
  forMoney('limits-near', 'Near both limits', (examples) => ({
    state: limited(examples, { nearLimits: ['time', 'loss'] }),
  })),
  forMoney('over-loss-limit', 'More than is left', (examples) => ({
    state: limited(examples, { notice: { reason: 'over-loss-limit', amount: examples.amount(1550) } }),
  })),
  forMoney('session', 'Totals and what is left', (examples) => ({
    state: limited(examples),
    view: examples.view(IN_PLAY),
    presses: [button('session')],
  })),
  forMoney('stop-time', 'Stopped by time', (examples) => ({ state: limited(examples, { stop: 'time' }) })),
  forMoney('stop-loss', 'Stopped by losses', (examples) => ({ state: limited(examples, { stop: 'loss' }) })),
  forMoney('rules-limits', 'Rules, with limits', (examples) => ({
    state: limited(examples),
    presses: [button('rules')],
  })),
  forMoney('check-interval', 'Reality check, with a choice', (examples) => ({
    state: {
      table: examples.table({ jurisdiction: 'GB' }, 'real'),
      sitting: longSitting(examples),
      realityCheck: true,
    },
  })),
  forMoney('settings-interval', 'Settings, with that choice', ({ table }) => ({
    state: { table: table({ jurisdiction: 'MT' }, 'real') },
    presses: [button('settings')],
  })),
  forMoney('blocked', 'Blocked by staff', () => ({
    state: { blocked: true, closed: true, stop: 'blocked' },
  })),
];
