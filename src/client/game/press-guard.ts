import { canPress, offeredControls, phaseOf, type Control, type GameState } from './state.ts';

/** The controls stay off this long after any press, at any speed, so a double tap counts once. */
export const DOUBLE_TAP_MS = 400;

/** They stay off this long when they pass to another hand or round. Most systems allow a double click 500 ms. */
export const HANDOVER_MS = 750;

type Target = Control | 'box';

/** Keeps a press that was meant for one decision from making the next. */
export class PressGuard {
  /** On the clock of `performance.now`, as an event's time is. */
  #readySince = new Map<Target, number>();
  #lock: Promise<unknown> = Promise.resolve();

  /** To be told of every state of the game. */
  observe(state: GameState): void {
    const now = performance.now();
    const ready: Target[] = offeredControls(state).filter((control) => canPress(state, control));
    if (['betting', 'settled'].includes(phaseOf(state))) ready.push('box');
    this.#readySince = new Map(ready.map((target) => [target, this.#readySince.get(target) ?? now]));
  }

  wasReadyAt(target: Target, time: number): boolean {
    return (this.#readySince.get(target) ?? Infinity) <= time;
  }

  lockFor(milliseconds: number): void {
    this.#lock = Promise.all([this.#lock, sleep(milliseconds)]).then(() => undefined);
  }

  async unlocked(): Promise<void> {
    for (let lock; lock !== this.#lock;) await (lock = this.#lock);
  }
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
