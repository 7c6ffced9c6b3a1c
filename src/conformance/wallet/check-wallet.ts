import { NoBalance, TestAccount, type WalletTarget } from './account.ts';
import { Verdict } from './assertions.ts';
import { FIRST_CHECK, FURTHER_CHECKS, STAKES_NEEDED, type Check } from './checks.ts';

export interface CheckResult extends Omit<Check, 'run'> {
  readonly result: 'passed' | Verdict['result'];
  readonly message?: string;
}

export interface WalletFindings {
  /** Of the checks that were run. */
  readonly results: CheckResult[];
  calls: number;
  /** Why it ended early. */
  stopped?: string;
  opening?: number;
  /** Absent if the wallet would no longer tell. */
  closing?: number;
}

export const CHECKS = [FIRST_CHECK, ...FURTHER_CHECKS];

/** `signal` ends it after the check in hand, once the balance has been put back. */
export async function checkWallet(target: WalletTarget, signal?: AbortSignal): Promise<WalletFindings> {
  const account = new TestAccount(target);
  const findings: WalletFindings = { results: [], calls: 0 };
  try {
    await account.change();
    findings.opening = account.balance;
    findings.stopped = await runChecks(account, findings.results, signal);
    findings.closing = account.balance;
  } catch (error) {
    if (!(error instanceof NoBalance)) throw error;
    const { opening } = findings;
    findings.stopped = opening === undefined ? `${error.message} ${likelyCause(error)}` : error.message;
    if (opening !== undefined) findings.closing = await lastRestore(account, opening);
  }
  return { ...findings, calls: account.calls };
}

/** Gives the reason if it stops early. */
async function runChecks(
  account: TestAccount,
  results: CheckResult[],
  signal?: AbortSignal,
): Promise<string | undefined> {
  const opening = account.balance;
  const needed = STAKES_NEEDED * account.target.stake;
  if (opening < needed) return `It needs a balance of ${needed} or more. Add money, or lower --stake.`;
  for (const check of CHECKS) {
    if (signal?.aborted) return 'It was interrupted.';
    const result = await runCheck(check, account);
    results.push(result);
    if (!(await account.restore(opening)))
      return 'The balance could not be put back. Either the wallet would not let it, or the account is in use.';
    if (check === FIRST_CHECK && result.result !== 'passed')
      return 'The other checks need a round that works.';
  }
  return undefined;
}

async function runCheck(check: Check, account: TestAccount): Promise<CheckResult> {
  const { name, title, advice } = check;
  try {
    await check.run(account);
    return { name, title, advice, result: 'passed' };
  } catch (error) {
    if (!(error instanceof Verdict)) throw error;
    return { name, title, advice, result: error.result, message: error.message };
  }
}

/** The wallet may have failed only for a moment. */
async function lastRestore(account: TestAccount, opening: number): Promise<number | undefined> {
  try {
    await account.restore(opening);
    return account.balance;
  } catch (error) {
    if (error instanceof NoBalance) return undefined;
    throw error;
  }
}

function likelyCause({ answer }: NoBalance): string {
  if ('refusal' in answer) {
    return answer.refusal === 'session-ended'
      ? "Give the token of one of the player's live sessions with --wallet-token."
      : 'Check --player, --currency and --operator.';
  }
  return 'unknown' in answer && /^HTTP 40[13]/.test(answer.unknown)
    ? 'Check that the wallet has the same secret, and that both clocks are right.'
    : 'Check the address. The wallet must answer a POST there with 200 and { "balance": 1234 }.';
}
