import { afterEach, expect, test, vi } from 'vitest';
import { TimelineRunner } from '../../../src/client/scene/timeline-runner.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test.each([
  ['a resize ends a cue at once', { fullDuration: false }, false, 0],
  ['but not at a fixed speed', { fullDuration: true }, false, 800],
  ['nor does a hidden tab', { fullDuration: true }, true, 800],
  ['and reduced motion keeps the timing', { reduced: true }, false, 800],
])('%s', async (_name, motion, hidden, expected) => {
  vi.useFakeTimers();
  vi.stubGlobal('document', { hidden });
  const clock = new TimelineRunner(() => undefined);
  const began = Date.now();
  const took = clock
    .run(clock.timeline().to({ x: 0 }, { x: 1, duration: 0.8 }), { pace: 1, ...motion }, () => undefined)
    .then(() => Date.now() - began);
  clock.finish();
  await vi.advanceTimersByTimeAsync(2000);
  expect(await took).toBe(expected);
});
