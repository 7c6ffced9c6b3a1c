import type { ErrorCode } from '../../protocol/errors.ts';
import type { ChosenLimits } from '../../protocol/session-limits.ts';
import type { Display } from './display.ts';
import type { SessionRefresher } from './session.ts';
import type { Sitting } from './sitting.ts';

/** What the player decides about the session as a whole: its limits and its reality checks. */
export class SessionChoices {
  readonly #display: Display;
  readonly #refresher: SessionRefresher;

  constructor(display: Display, refresher: SessionRefresher) {
    this.#display = display;
    this.#refresher = refresher;
  }

  acknowledgeRealityCheck(): void {
    if (!this.#display.state.realityCheck) return;
    this.#display.update({ realityCheck: false, sitting: this.#sittingWith({ checkedAt: Date.now() }) });
    this.#refresher.request({ realityChecked: true });
  }

  chooseCheckInterval(minutes: number): void {
    this.#display.update({ sitting: this.#sittingWith({ checkMinutes: minutes }) });
    this.#refresher.request({ realityCheckMinutes: minutes });
  }

  /** Resolves to the reason if they were not set. Lower ones that another tab has set meanwhile stand. */
  async setLimits(chosen: ChosenLimits): Promise<ErrorCode | undefined> {
    const answer = await this.#refresher.ask({ sessionLimits: chosen });
    if ('error' in answer) return answer.error.code;
    const limits = answer.sessionLimits;
    if (!limits) return 'invalid-input';
    if (limits.minutes < chosen.minutes || limits.loss < chosen.loss)
      this.#display.update({ notice: { reason: 'limits-kept' } });
    return undefined;
  }

  #sittingWith(change: Partial<Sitting>): Sitting {
    return { ...this.#display.state.sitting, ...change };
  }
}
