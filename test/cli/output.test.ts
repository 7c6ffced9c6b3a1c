import { afterEach, expect, test, vi } from 'vitest';
import { progressBar, showsColour } from '../../src/cli/output.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  [true, {}, true],
  [true, { NO_COLOR: '1' }, false],
  [true, { NO_COLOR: '' }, true],
  [true, { TERM: 'dumb' }, false],
  [true, { FORCE_COLOR: '0' }, false],
  [undefined, {}, false],
  [undefined, { FORCE_COLOR: '1' }, true],
])('with isTTY %s and %j, colour is %s', (isTTY, env, expected) => {
  expect(showsColour({ isTTY }, env)).toBe(expected);
});

test('on a terminal the bar is redrawn within one line, and wiped at the end', () => {
  vi.stubEnv('TERM', 'xterm');
  const written = [];
  const show = progressBar({ isTTY: true, columns: 37, write: (text) => written.push(text) }, 10_000);
  [5000, 5001, 10_000].forEach(show);
  expect(written).toEqual([`\r\x1b[K${'█'.repeat(15)}${'░'.repeat(15)} 50.0%`, '\r\x1b[K']);
});
