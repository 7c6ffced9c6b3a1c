import { vi } from 'vitest';
import { Coach } from '../../../src/client/coach/coach.ts';
import { review } from '../../../src/client/coach/grading.ts';
import { DEFAULT_RULES } from '../../../src/engine/index.ts';
import { openPage } from '../page-fixture.ts';
import { TABLE } from '../setting.ts';

/** The analyser as its worker answers, with all that crosses between the threads copied. */
export const inThisThread = async (_task, ...inputs) => structuredClone(review(...structuredClone(inputs)));

/** The real game and local adapter with a coach between them. It needs fake timers. */
export async function sit({
  rules = DEFAULT_RULES,
  hint = true,
  analyser = inThisThread,
  through = (adapter) => adapter,
  ...options
} = {}) {
  const forward = {};
  const page = await openPage({ table: { ...TABLE, rules, hint }, through: () => forward, ...options });
  const { store, game, adapter } = page;
  const coach = new Coach(store, analyser);
  Object.assign(forward, coach.watch(through(adapter)));

  async function press(controls) {
    for (const control of controls.split(' ')) {
      game.press(control);
      await vi.runAllTimersAsync();
    }
  }
  async function deal(bets, sideBets = {}) {
    const slip = Object.entries({ main: bets, ...sideBets }).flatMap(([kind, stakes]) =>
      stakes.flatMap((value, box) => (value > 0 ? { box, kind, value } : [])),
    );
    store.update({ slip });
    // The guard against double taps hears of the bets only through the game.
    game.lockControls();
    await vi.runAllTimersAsync();
    await press('deal');
  }
  return { ...page, coach, press, deal };
}
