import { expect, onTestFinished, test } from 'vitest';
import { reportOn } from '../../src/cli/check-wallet.ts';
import { CHECKS, checkWallet } from '../../src/conformance/wallet/check-wallet.ts';
import { parseSecrets } from '../../src/protocol/signature.ts';
import { newSecret, startHttpWallet } from '../server/wallets/http-wallet.ts';

const secret = newSecret();
const owner = { operator: 'north', player: 'ana', currency: 'EUR', table: 'main', game: 'classic' };

async function check(options, target = {}, signal = undefined) {
  const wallet = await startHttpWallet({ secret, ...options });
  onTestFinished(wallet.close);
  options.onStart?.(wallet);
  const secrets = parseSecrets(secret).value;
  const findings = await checkWallet(
    { url: wallet.url, secrets, owner, stake: 100, timeoutMs: 60_000, ...target },
    signal,
  );
  const named = (wanted) =>
    findings.results.filter(({ result }) => result === wanted).map(({ name }) => name);
  return { ...findings, named, report: reportOn(findings, target), balance: wallet.balanceOf('ana') };
}

test('a sound wallet passes every check, and keeps its balance', async () => {
  const { named, balance, report } = await check({}, { endedToken: 'ended' });
  expect(named('passed')).toHaveLength(CHECKS.length);
  expect(balance).toBe(10_000);
  expect(report).toMatch(/No fault found.*\nThe balance is 10000, as it was at the start\.$/);
});

// prettier-ignore
test.each([
  ['pays a repeat twice', 'repeat', 'A repeated credit added 100, and should have moved nothing.'],
  ['refuses a repeat', 'repeat', 'A repeated debit got the refusal "conflict".'],
  ['tests the funds before the id', 'repeat', 'no longer covers got the refusal "insufficient-funds"'],
  ['stores an id too late', 'concurrent-repeat', /8 copies of one debit took \d00, and should have taken 100/],
  ['has no lock on the balance', 'concurrent', 'should have taken 800'],
  ['applies an id again with other content', 'conflict', "A debit's id with another amount took 200"],
  ['takes a debit after its rollback', 'early-rollback', 'The debit that arrived after its rollback took 100'],
  ['refunds what it never took', 'refused-rollback', 'a debit that was refused added 10100'],
  ['refuses every rollback', 'rollback', 'rollback got the refusal "refused"'],
  ['refuses a rollback in a closed round', 'late-rollback', 'after its round got the refusal'],
  ['refuses payments after logout', 'logout', 'got the refusal "session-ended"'],
  ['refuses a credit of 0', 'zero-credit', 'A credit of 0 got the refusal'],
  ['allows an overdraft', 'overdraft', 'A debit above the balance took 10100'],
  ['answers with the old balance', 'round', 'a balance of 10000, but left 9900'],
  ['checks no signature', 'signature', 'A credit with no signature added 200'],
  ['checks a signature only if there is one', 'signature', 'A credit with no signature added 200'],
  ["checks no signature's age", 'signature-age', 'ten minutes old added 200'],
  ['knows only one signature', 'several-signatures', 'got HTTP 401'],
])('a wallet that %s fails "%s", and gets its balance back', async (flaw, name, words) => {
  const { named, report, balance } = await check({ flaw });
  expect(named('fault')).toContain(name);
  expect(report).toMatch(words);
  expect(balance).toBe(10_000);
});

test.each([
  ['takes other content for a repeat', 'conflict'],
  ['knows no early rollback', 'early-rollback'],
])('a wallet that %s keeps the promises, and is only warned', async (flaw, name) => {
  const { named } = await check({ flaw });
  expect([named('fault'), named('warning')]).toEqual([[], [name]]);
});

test.each([
  [{ secret: newSecret() }, {}, /^Nothing was tested.*HTTP 401.*the same secret/],
  [{}, { owner: { ...owner, walletToken: 'ended' } }, /^Nothing was tested.*--wallet-token/],
  [{ opening: 1599 }, {}, /NOT TESTED +A round.*needs a balance of 1600/s],
])('what stops it before any money moves is named', async (options, target, words) => {
  const { stopped, calls, report } = await check(options, target);
  expect([typeof stopped, calls]).toEqual(['string', 1]);
  expect(report).toMatch(words);
});

test('it says so if the wallet will not give the money back', async () => {
  const intercept = ({ type }) => (type === 'credit' || type === 'rollback') && 500;
  const { report, balance } = await check({ intercept });
  expect(balance).toBe(9600);
  expect(report).toContain('THE BALANCE WAS NOT PUT BACK. It was 10000 at the start, and is now 9600.');
});

test('it puts the balance back after the wallet has failed for a moment, and after an interruption', async () => {
  let calls = 0;
  const failed = await check({ intercept: () => ++calls === 5 && 503 });
  expect(failed).toMatchObject({
    stopped: expect.stringContaining('HTTP 503'),
    closing: 10_000,
    balance: 10_000,
  });

  const interrupt = new AbortController();
  const intercept = ({ type, amount }) => void (type === 'credit' && amount === 0 && interrupt.abort());
  expect(await check({ intercept }, {}, interrupt.signal)).toMatchObject({
    stopped: 'It was interrupted.',
    balance: 10_000,
  });
});

test('it leaves alone a deposit that is made meanwhile', async () => {
  let wallet;
  const intercept = ({ kind }) =>
    void (kind === 'split' && wallet.balances.set('ana', wallet.balanceOf('ana') + 50_000));
  const { balance, stopped } = await check({ intercept, onStart: (started) => (wallet = started) });
  expect([balance, stopped]).toEqual([60_000, expect.stringContaining('the account is in use')]);
});
