import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyProvenRound } from '../fairness/proven-play.ts';
import { run } from './run.ts';

const ROUNDS = fc.sample(anyProvenRound, { seed: 21, numRuns: 3 });
const [ROUND] = ROUNDS;
const { commitment, clientSeed } = ROUND.proof;
const OTHER = 'ab'.repeat(32);

const pretty = (value) => JSON.stringify(value, null, 2);
const lines = (values) => values.map((value) => JSON.stringify(value)).join('\r\n');
const verdicts = ({ stdout }) => stdout.match(/^\w+/gm);

test.each([
  ['a round on one line', lines([ROUND]), 1],
  ['a pretty round in UTF-16', Buffer.from(`\uFEFF${pretty(ROUND)}`, 'utf16le'), 1],
  ['a pretty page with a byte-order mark', `\uFEFF${pretty({ rounds: ROUNDS, next: '7' })}`, 3],
  ['a list', pretty(ROUNDS), 3],
  ['JSON Lines of rounds and pages', `\n${lines([ROUND, { rounds: ROUNDS, next: null }])}\n\n`, 4],
])('verifies %s', (_name, input, count) => {
  const result = run(['verify'], input);
  expect(verdicts(result)).toEqual(Array(count).fill('ok'));
  expect(result.status).toBe(0);
});

test('a file in a code page needs --encoding', () => {
  const bytes = Buffer.from(pretty({ ...ROUND, id: 'José' }), 'latin1');
  expect(run(['verify'], bytes)).toMatchObject({ status: 1, stderr: expect.stringContaining('--encoding') });
  expect(run(['verify', '--encoding', 'windows-1252'], bytes).stdout).toMatch(/^ok +round José:/);
});

test('says whether the commitment was compared with one seen before the bet', () => {
  const { stdout } = run(['verify'], lines([ROUND, { ...ROUND, seen: { commitment, clientSeed } }]));
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringContaining(`Compare the commitment with the one seen before the bet: ${commitment}`),
    expect.stringContaining('The commitment is the one seen before the bet.'),
  ]);
});

test('a saved round is held against the bets that its device sent', () => {
  const round = fc.sample(anyProvenRound, { seed: 21, numRuns: 20 }).find(({ phase }) => phase === 'settled');
  const saved = (bets) => ({
    ...round,
    sent: { rules: round.rules, bets, sideBets: round.sideBets, moves: [] },
  });
  const result = run(['verify'], lines([saved(round.bets), saved(round.bets.map((bet) => bet + 2))]));
  expect([verdicts(result), result.stdout]).toEqual([['ok', 'FAILED'], expect.stringContaining('(sent)')]);
});

test('a round that fails or cannot be read is named, and the others are still verified', () => {
  const result = run(
    ['verify'],
    lines([
      { ...ROUND, id: 'short\nok', returned: ROUND.returned + 2 },
      { ...ROUND, seen: { commitment: OTHER } },
      { ...ROUND, seen: { clientSeed: 'mine' } },
      { ...ROUND, proof: undefined },
      { rounds: [ROUND, { ...ROUND, proof: { ...ROUND.proof, serverSeed: 'abc' } }] },
      { ...ROUND, seen: { comitment: OTHER } },
      { ...ROUND, sideReturned: ROUND.returned + 1 },
    ]),
  );
  expect(result.stdout.match(/^.*?: \S+/gm)).toEqual([
    'FAILED round short ok: (payout)',
    'FAILED round 2: (commitment)',
    'FAILED round 3: (client-seed)',
    `ok     round 5: ${ROUND.phase},`,
    'FAILED round 8: (payout)',
  ]);
  expect(result.stderr).toContain('Line 4 cannot be read as a round: proof is missing.');
  expect(result.stderr).toMatch(
    /Line 5, round 2 .* proof.serverSeed must be 64 hexadecimal digits, not "abc"/,
  );
  expect(result.stderr).toContain('seen.comitment is not a known field');
  expect(result.stderr).toContain('1 of 8 rounds passed.');
  expect(result.status).toBe(1);
});

test('a broken first line does not hide the lines after it', () => {
  const result = run(['verify'], `\n{"rules":\n${lines(ROUNDS)}`);
  expect(verdicts(result)).toEqual(['ok', 'ok', 'ok']);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^Line 2 .*not valid JSON/) });
});

test.each([
  [commitment.toUpperCase(), undefined, 0],
  [OTHER, { commitment }, 1],
  [commitment, { commitment: OTHER }, 1],
])('--commitment %s, with %j in the file, exits %i', (given, seen, status) => {
  const result = run(['verify', '--commitment', given], pretty({ ...ROUND, seen }));
  expect(verdicts(result)).toEqual([status === 0 ? 'ok' : 'FAILED']);
  expect(result.status).toBe(status);
});

test.each([
  ['holds no rounds', [], ''],
  ['holds no rounds', [], '{"rounds":[],"next":null}'],
  ['not valid JSON', [], pretty(ROUND).slice(0, -20)],
  ['must be an object', [], '7'],
  ['Cannot read no-such-file.json', ['no-such-file.json'], ''],
  ['64 hexadecimal digits', ['--commitment', 'abc'], ''],
  ['belongs to one round', ['--commitment', commitment], lines(ROUNDS)],
])('bad input: %s', (cause, args, input) => {
  expect(run(['verify', ...args], input)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
