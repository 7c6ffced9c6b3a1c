import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { IDLE_STATUS } from '../../../src/client/adapters/adapter.ts';
import { expireWhenIdle, pollWhileReturnPending } from '../../../src/client/game/session-timers.ts';
import { createStore } from '../../../src/client/game/store.ts';

const MINUTE = 60_000;

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function storeFor(table) {
  const store = createStore({ table, adapterStatus: IDLE_STATUS, fatalError: null });
  const report = (change) => store.update({ adapterStatus: { ...store.state.adapterStatus, ...change } });
  return { store, report };
}

test('the idle period runs from the end of the last request, whatever else changes', () => {
  const { store, report } = storeFor({ periods: { idleMinutes: 30 } });
  expireWhenIdle(store);
  vi.advanceTimersByTime(29 * MINUTE);
  report({ connection: 'reconnecting' });
  vi.advanceTimersByTime(60 * MINUTE);
  report({ connection: 'idle' });
  vi.advanceTimersByTime(30 * MINUTE - 1);
  store.update({ notice: null });
  expect(store.state.fatalError).toBeNull();
  vi.advanceTimersByTime(1);
  expect(store.state.fatalError.kind).toBe('expired');
});

test.each([
  ['no idle period', {}],
  ['an idle period longer than a timer can hold', { periods: { idleMinutes: 100_000 } }],
])('a table with %s outlasts a day', (_name, table) => {
  const { store } = storeFor(table);
  expireWhenIdle(store);
  vi.advanceTimersByTime(24 * 60 * MINUTE);
  expect(store.state.fatalError).toBeNull();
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
