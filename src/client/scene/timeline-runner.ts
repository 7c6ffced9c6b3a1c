import { gsap } from 'gsap/gsap-core';

/** How long past its end a timeline may run before it is taken to be frozen. */
const GRACE_MS = 150;

export interface MotionOptions {
  readonly pace: number;
  /** Nothing moves: the end is shown at once, for the same time. */
  readonly reduced: boolean;
  /** An event takes its whole time even if a resize or a hidden tab cuts its motion short. */
  readonly fullDuration: boolean;
}

/** Runs one timeline at a time, draws a frame for each of its ticks, and asks for no frame at rest. */
export class TimelineRunner {
  readonly #draw: () => void;
  #finishCurrent: (() => void) | null = null;

  constructor(draw: () => void) {
    this.#draw = draw;
    // A slow frame must not stretch the round.
    gsap.ticker.lagSmoothing(0);
    gsap.ticker.sleep();
  }

  get running(): boolean {
    return this.#finishCurrent !== null;
  }

  timeline(): gsap.core.Timeline {
    return gsap.timeline({ paused: true, defaults: { ease: 'power2.out', lazy: false } });
  }

  /**
   * Resolves after `onEnd`, and always does: frames stop in a hidden tab or an off-screen frame, so a timer
   * finishes what they do not.
   */
  run(
    timeline: gsap.core.Timeline,
    { pace, reduced, fullDuration }: MotionOptions,
    onEnd: () => void,
  ): Promise<void> {
    const duration = document.hidden && !fullDuration ? 0 : (timeline.duration() / pace) * 1000;
    const due = performance.now() + duration;
    return new Promise((resolve) => {
      const end = (): void => {
        if (this.#finishCurrent !== end) return;
        this.#finishCurrent = null;
        clearTimeout(watchdog);
        timeline.kill();
        this.#sleepIfIdle();
        onEnd();
        const left = due - performance.now();
        if ((reduced || fullDuration) && left > 0) setTimeout(resolve, left);
        else resolve();
      };
      const watchdog = setTimeout(end, duration + GRACE_MS);
      this.#finishCurrent = end;
      if (reduced || duration === 0) {
        end();
        return;
      }
      timeline.eventCallback('onUpdate', this.#draw).eventCallback('onComplete', end).timeScale(pace).play();
    });
  }

  finish(): void {
    this.#finishCurrent?.();
  }

  /** After the tick in hand, which has already asked for the next frame. */
  #sleepIfIdle(): void {
    setTimeout(() => {
      if (!this.#finishCurrent) gsap.ticker.sleep();
    });
  }
}
