import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { StepRunner } from '../../../src/client/scene/step-runner.ts';

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('document', { hidden: false });
  vi.stubGlobal('requestAnimationFrame', (tick) => setTimeout(() => tick(performance.now()), 16));
  vi.stubGlobal('cancelAnimationFrame', clearTimeout);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Runs three steps of 0.8 s, with `interrupt` after 0.1 s. Gives the time at which each was reported as shown. */
async function shownAt(options, interrupt) {
  const runner = new StepRunner();
  const began = performance.now();
  const times = [];
  const step = {
    seconds: 0.8,
    begin() {},
    drawAt: options.reduced ? undefined : () => {},
    onShown: () => times.push(performance.now() - began),
  };
  const onRest = vi.fn();
  const run = runner.run([step, step, step], { pace: 1, ...options }, onRest);
  await vi.advanceTimersByTimeAsync(100);
  interrupt(runner);
  await vi.advanceTimersByTimeAsync(5000);
  expect([await run, onRest.mock.calls.length, vi.getTimerCount()]).toEqual([times.length, 1, 0]);
  return times;
}

const resize = (runner) => runner.finish();
const stopFrames = () => vi.stubGlobal('requestAnimationFrame', () => undefined);
function hide() {
  document.hidden = true;
  stopFrames();
}

test.each([
  ['steps follow each other at the pace, and do not drift', { pace: 2.5 }, () => {}, [320, 640, 960]],
  ['nor do they when frames stop', {}, stopFrames, [950, 1750, 2550]],
  ['a resize ends the step in hand at once, and leaves the others', {}, resize, [100]],
  ['but not sooner at a fixed speed', { fullDuration: true }, resize, [800]],
  ['a hidden tab skips the later steps', {}, hide, [950, 950, 950]],
  ['but not at a fixed speed', { fullDuration: true }, hide, [950, 1750, 2550]],
  ['reduced motion keeps the timing', { reduced: true }, () => {}, [800, 1600, 2400]],
  ['even through a resize', { reduced: true }, resize, [800]],
])('%s', async (_name, options, interrupt, expected) => {
  expect(await shownAt(options, interrupt)).toEqual(expected);
});
