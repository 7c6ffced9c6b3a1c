import { gsap } from 'gsap/gsap-core';

/** How long past its end a timeline may run before it is taken to be frozen. */
const GRACE_MS = 150;

/** Runs one timeline at a time, draws a frame for each of its ticks, and asks for no frame at rest. */
export class Clock {
  readonly #draw: () => void;
  #running: (() => void) | null = null;

  constructor(draw: () => void) {
    this.#draw = draw;
    // A slow frame must not stretch the round.
    gsap.ticker.lagSmoothing(0);
    gsap.ticker.sleep();
  }

  get running(): boolean {
    return this.#running !== null;
  }

  timeline(): gsap.core.Timeline {
    return gsap.timeline({ paused: true, defaults: { ease: 'power2.out', lazy: false } });
  }

  /**
   * Resolves after `onEnd`, and always does: frames stop in a hidden tab or an off-screen frame, so a timer
   * finishes what they do not. With `still`, nothing moves: the end is shown at once, for the same time.
   */
  run(timeline: gsap.core.Timeline, pace: number, still: boolean, onEnd: () => void): Promise<void> {
    const duration = document.hidden ? 0 : (timeline.duration() / pace) * 1000;
    return new Promise((resolve) => {
      const end = (): void => {
        if (this.#running !== end) return;
        this.#running = null;
        clearTimeout(watchdog);
        timeline.kill();
        this.#sleepUnlessBusy();
        onEnd();
        if (still && duration > 0) setTimeout(resolve, duration);
        else resolve();
      };
      const watchdog = setTimeout(end, duration + GRACE_MS);
      this.#running = end;
      if (still || duration === 0) {
        end();
        return;
      }
      timeline.eventCallback('onUpdate', this.#draw).eventCallback('onComplete', end).timeScale(pace).play();
    });
  }

  finish(): void {
    this.#running?.();
  }

  /** After the tick in hand, which has already asked for the next frame. */
  #sleepUnlessBusy(): void {
    setTimeout(() => {
      if (!this.#running) gsap.ticker.sleep();
    });
  }
}
