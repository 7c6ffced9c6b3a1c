import { expect, test } from 'vitest';
import { matchesOrigin } from '../../src/config/origins.ts';

test.each([
  ['https://casino.example', 'https://casino.example', true],
  ['https://casino.example', 'https://casino.example:443', true],
  ['http://casino.example', 'https://casino.example', false],
  ['https://casino.example:8443', 'https://casino.example', false],
  ['https://casino.example.evil.example', 'https://casino.example', false],
  ['https://m.casino.example', 'https://casino.example', false],
  ['https://a.m.casino.example', 'https://*.casino.example', true],
  ['https://casino.example', 'https://*.casino.example', false],
  ['https://evilcasino.example', 'https://*.casino.example', false],
  ['http://localhost:5173', 'http://localhost:*', true],
  ['null', 'http://localhost:*', false],
  ['https://any.example', '*', true],
  ['null', '*', true],
])('%s under %s: %s', (origin, pattern, allowed) => {
  expect(matchesOrigin(origin, [pattern])).toBe(allowed);
});
