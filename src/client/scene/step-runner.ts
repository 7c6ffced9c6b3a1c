/** How long past its end a step may run before its frames are taken to have stopped. */
const GRACE_MS = 150;

export interface MotionOptions {
  readonly pace: number;
  /** Nothing moves: the end of each step is shown at once, for the same time. */
  readonly reduced: boolean;
  /** A step takes its whole time even if a resize or a hidden tab cuts its motion short. */
  readonly fullDuration: boolean;
}

/** A step with all its work done, but for drawing it. */
export interface PreparedStep {
  /** At normal speed. */
  readonly seconds: number;
  begin(): void;
  /** A step that has none stands still, and asks for no frames. */
  readonly drawAt?: (seconds: number) => void;
  onShown(): void;
}

/** Runs steps back to back on one clock, so that sounds scheduled at the start stay in time with them. */
export class StepRunner {
  #onRest: (() => void) | null = null;
  #cutStep: (() => void) | null = null;

  get running(): boolean {
    return this.#onRest !== null;
  }

  /** Calls `onRest` once, after the last step or when it is cut short. Resolves to how many steps it began. */
  async run(steps: readonly PreparedStep[], options: MotionOptions, onRest: () => void): Promise<number> {
    this.#onRest = onRest;
    let now = performance.now();
    let start = now;
    let begun = 0;
    for (const step of steps) {
      const skipped = document.hidden && !options.fullDuration;
      const end = start + (skipped ? 0 : (step.seconds * 1000) / options.pace);
      step.begin();
      begun++;
      if (now < end) now = await this.#runStep(step, options, { start, now, end });
      if (begun === steps.length && this.#onRest === onRest) this.finish();
      step.onShown();
      if (this.#onRest !== onRest) break;
      // The timer that ended the step has the last word, even if it came early.
      start = Math.min(end, now);
    }
    return begun;
  }

  /** Ends the motion of the step in hand, and begins no other. */
  finish(): void {
    const [cutStep, onRest] = [this.#cutStep, this.#onRest];
    this.#cutStep = this.#onRest = null;
    cutStep?.();
    onRest?.();
  }

  /** Resolves to the time at which it ended. Frames stop in a hidden tab or an off-screen frame, but timers do not. */
  #runStep(
    { drawAt }: PreparedStep,
    { pace, reduced, fullDuration }: MotionOptions,
    { start, now, end }: Record<'start' | 'now' | 'end', number>,
  ): Promise<number> {
    return new Promise((resolve) => {
      let frame: number | undefined;
      let timer: ReturnType<typeof setTimeout> | undefined;
      let stopped = false;
      const stop = (): void => {
        stopped = true;
        if (frame !== undefined) cancelAnimationFrame(frame);
        clearTimeout(timer);
      };
      const leave = (time = performance.now()): void => {
        stop();
        if (this.#cutStep === cut) this.#cutStep = null;
        resolve(time);
      };
      const leaveAt = (time: number): void => {
        timer = setTimeout(() => leave(), time - performance.now());
      };
      const cut = (): void => {
        stop();
        if (reduced || fullDuration) leaveAt(end);
        else leave();
      };
      const tick = (time: number): void => {
        frame = undefined;
        // Its sprites may be gone.
        if (stopped) return;
        if (time >= end) {
          leave(time);
          return;
        }
        if (time > start) drawAt?.(((time - start) * pace) / 1000);
        frame = requestAnimationFrame(tick);
      };
      this.#cutStep = cut;
      leaveAt(drawAt ? end + GRACE_MS : end);
      if (drawAt) tick(now);
    });
  }
}
