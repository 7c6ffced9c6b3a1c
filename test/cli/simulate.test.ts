import { expect, test } from 'vitest';
import { run } from './run.ts';

const simulate = (flags) => run(['simulate', ...flags.split(' ')]);
const findings = (flags) => JSON.parse(simulate(`${flags} --json`).stdout);

test('prints the findings for a person, and the progress apart from them', () => {
  const { status, stdout, stderr } = simulate('--rounds 1e5 --boxes 2 --seed lucky');
  expect(status).toBe(0);
  expect(stdout).toContain('100,000 rounds on 2 boxes, best play, seed lucky');
  expect(stdout).toMatch(
    /Simulated return +\d+\.\d{4}%.*\nStandard error +0\.\d{4}%\nExact return +99\.5948%/,
  );
  expect(stdout).toMatch(/Spread +1\.\d{4}[^]*\nblackjack +4\.\d{4}%/);
  expect(Number(/([\d.]+) standard errors away/.exec(stdout)[1])).toBeLessThan(4);
  expect(stderr).toBe('50% of 100,000 rounds\n100% of 100,000 rounds\n');
});

test('prints each side bet apart from the main game', () => {
  expect(simulate('--rounds 1000 --game multihand --boxes 5').stdout).toMatch(
    /Exact return +99\.5948%[^]*Pairs side bet[^]*Exact return +93\.8907%[^]*Poker hand side bet[^]*Exact return +95\.3790%/,
  );
});

test('one round has no standard error', () => {
  expect(findings('--rounds 1 --threads 8')).toMatchObject({ rounds: 1, standardError: null, threads: 1 });
});

test.each([
  ['--boxes 1', /--rounds.*not specified/],
  ['--rounds 0', /--rounds.*whole number from 1 to/],
  ['--rounds 2.5', /--rounds.*whole number/],
  ['--rounds 10k', /--rounds.*whole number/],
  ['--rounds 1e99', /--rounds.*whole number/],
  ['--rounds 9 --boxes 4', /--boxes.*from 1 to 3/],
  ['--rounds 9 --threads 0', /--threads.*from 1 to/],
  ['--rounds 9 --seed=', /--seed.*empty/],
  ['--rounds 9 --rules {"decks":0}', /--rules.*decks must be/],
  ['--rounds 9 --game single-deck --boxes 2', /--boxes.*These rules have 1 box\./],
  ['--rounds 9 --game vegas-strip --rules {"decks":1}', /12 hands, so one deck could run out/],
  ['--rounds 9 --box 2', /unknown option '--box'/],
])('refuses %s', (flags, cause) => {
  expect(simulate(flags)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(cause) });
});
