import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { IDLE_STATUS } from '../../../src/client/adapters/adapter.ts';
import { checkWhenIdle, pollWhileReturnPending } from '../../../src/client/game/session-timers.ts';
import { createStore } from '../../../src/client/game/store.ts';

const MINUTE = 60_000;

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function storeFor(table) {
  const store = createStore({ table, adapterStatus: IDLE_STATUS, fatalError: null });
  const report = (change) => store.update({ adapterStatus: { ...store.state.adapterStatus, ...change } });
  return { store, report };
}

/** A tab whose question is a request like any other. */
function idleTab(table, tabs) {
  const { store, report } = storeFor(table);
  const request = () => ['waiting', 'idle'].forEach((connection) => report({ connection }));
  const ask = vi.fn(async () => request());
  checkWhenIdle(store, ask, tabs);
  return { store, report, request, ask };
}

test('the idle period runs from the end of the last request, whatever else changes', () => {
  const { store, report, ask } = idleTab({ periods: { idleMinutes: 30 } });
  vi.advanceTimersByTime(29 * MINUTE);
  report({ connection: 'reconnecting' });
  vi.advanceTimersByTime(60 * MINUTE);
  report({ connection: 'idle' });
  vi.advanceTimersByTime(30 * MINUTE);
  store.update({ notice: null });
  expect(ask).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(ask).toHaveBeenCalledOnce();
});

test('an unused tab asks only once, or it would keep its session alive for ever', async () => {
  const { request, ask } = idleTab({ periods: { idleMinutes: 30 } });
  await vi.advanceTimersByTimeAsync(600 * MINUTE);
  expect(ask).toHaveBeenCalledOnce();
  request();
  await vi.advanceTimersByTimeAsync(600 * MINUTE);
  expect(ask).toHaveBeenCalledTimes(2);
});

test('it does not ask while another tab is in use', async () => {
  const channels = [new EventTarget(), new EventTarget()];
  const [used, unused] = channels.map((channel, index) => {
    channel.postMessage = () => channels[1 - index].dispatchEvent(new Event('message'));
    return idleTab({ periods: { idleMinutes: 30 } }, channel);
  });
  await vi.advanceTimersByTimeAsync(20 * MINUTE);
  used.request();
  await vi.advanceTimersByTimeAsync(30 * MINUTE);
  expect(unused.ask).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  expect(unused.ask).toHaveBeenCalledOnce();
});

test.each([
  ['no idle period', {}],
  ['an idle period longer than a timer can hold', { periods: { idleMinutes: 100_000 } }],
])('a table with %s outlasts a day', (_name, table) => {
  const { ask } = idleTab(table);
  vi.advanceTimersByTime(24 * 60 * MINUTE);
  expect(ask).not.toHaveBeenCalled();
});

test('a pending return is polled for ever less often, and in the end not at all', () => {
  const { store, report } = storeFor({});
  const start = Date.now();
  const polls = [];
  report({ pendingReturn: 500 });
  pollWhileReturnPending(store, () => {
    polls.push(Date.now() - start);
    report({ connection: 'waiting' });
    report({ connection: 'idle' });
  });
  vi.advanceTimersByTime(60 * MINUTE);
  expect([polls.slice(0, 3), vi.getTimerCount()]).toEqual([[2000, 5000, 9500], 0]);
});

test('polling stops when the return arrives', () => {
  const { store, report } = storeFor({});
  const poll = vi.fn(() => report({ pendingReturn: 0 }));
  pollWhileReturnPending(store, poll);
  vi.advanceTimersByTime(MINUTE);
  report({ pendingReturn: 500 });
  vi.advanceTimersByTime(MINUTE);
  expect(poll).toHaveBeenCalledOnce();
});
