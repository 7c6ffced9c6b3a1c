import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { CASES, CASES_FILE, stated } from '../engine/cases.ts';
import { run } from './run.ts';

const GOOD = { bets: [1000, 0, 0], cards: ['AS', '9H', 'KD', '9C'], actions: [] };
const line = (change = {}) => JSON.stringify({ ...GOOD, ...change });
const answers = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((text) => JSON.parse(text));

test('every stated round gives its result', () => {
  const result = run(['replay', fileURLToPath(CASES_FILE)]);
  expect(answers(result).map(stated)).toEqual(CASES.map((record) => record.expect));
  expect(result.status).toBe(1);
});

test('a bad line is refused with its number and cause, and the next lines still run', () => {
  const bad = [
    ['{"bets":', 'not valid JSON'],
    ['[]', 'must be an object'],
    ['null', 'must be an object'],
    [`{"bets":${'['.repeat(20_000)}${']'.repeat(20_000)}}`, 'nested more than 64 levels'],
    [line({ bets: [1001, 0, 0] }), 'bets[0] must be even'],
    [line({ bets: [0, -2, 0] }), 'bets[1] must be a whole number'],
    [line({ bets: ['1000', 0, 0] }), 'not "1000"'],
    [line({ bets: [2 ** 53, 0, 0] }), 'bets[0] must be a whole number'],
    [line({ bets: [0, 0, 0] }), 'at least one box'],
    [line({ bets: [1000] }), 'a list of 3 amounts'],
    [line({ cards: undefined }), 'cards is missing'],
    [line({ cards: ['AS', '10H'] }), 'cards[1] must be a rank'],
    [line({ cards: ['AS'] }), 'Too few cards'],
    [line({ actions: ['fold'] }), 'actions[0] must be one of hit'],
    [line({ rules: { decks: 9 } }), 'rules.decks must be a whole number from 1 to 8, not 9'],
    [line({ rules: { surrender: true, holeCard: false } }), 'surrender needs holeCard'],
    [line({ sideBets: { pairs: [100, 0, 0] } }), 'no pairs side bet'],
    [line({ sideBets: { sevens: [100, 0, 0] } }), 'sideBets.sevens is not a known field'],
    [line({ rules: { dealerHitsSoft: true } }), 'rules.dealerHitsSoft is not a known field'],
  ];
  const result = run(['replay'], ['', ...bad.map(([text]) => text), '  ', line()].join('\n'));
  const printed = answers(result);
  expect(printed).toHaveLength(bad.length + 1);
  bad.forEach(([, cause], index) => {
    expect(printed[index].error.code).toBe('invalid-input');
    expect(printed[index].error.message).toMatch(new RegExp(`^Line ${index + 2}: `));
    expect(printed[index].error.message).toContain(cause);
    expect(result.stderr).toContain(printed[index].error.message);
  });
  expect(printed.at(-1).returned).toBe(2500);
  expect(result.status).toBe(1);
});

const two = (end) => line() + end + line({ bets: [2, 0, 0] }) + end;

test.each([
  ['UTF-8 with a byte-order mark', Buffer.from(`\uFEFF${two('\r\n')}`)],
  ['bare carriage returns', Buffer.from(two('\r'))],
  ['no last line end', Buffer.from(two('\n').trim())],
  ['UTF-16 from PowerShell', Buffer.from(`\uFEFF${two('\r\n')}`, 'utf16le')],
  ['UTF-16 with no mark, by --encoding', Buffer.from(two('\n'), 'utf16le'), ['--encoding', 'utf-16le']],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${two('\n')}`, 'utf16le').swap16()],
])('reads %s', (_name, bytes, flags = []) => {
  const result = run(['replay', ...flags], bytes);
  expect(answers(result).map(({ returned }) => returned)).toEqual([2500, 5]);
  expect(result).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['UTF-16 with no mark', Buffer.from(two('\n'), 'utf16le'), []],
  ['an encoding that does not exist', two('\n'), ['--encoding', 'ansi']],
])('refuses %s, and names --encoding', (_name, bytes, flags) => {
  expect(run(['replay', ...flags], bytes)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('--encoding'),
  });
});

test.each([
  ['no-such-file.jsonl', 'no such file'],
  ['src', 'directory'],
])('names a file that cannot be read: %s', (file, cause) => {
  const result = run(['replay', file]);
  expect(result).toMatchObject({ status: 1, stdout: '' });
  expect(result.stderr).toMatch(new RegExp(`^Cannot read ${file}: .*${cause}.*\\n$`));
});
