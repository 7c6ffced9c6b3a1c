// The steps of the wallet's checks. Each holds the balance against what it should be, and throws a Verdict.
import type { WalletAnswer, WalletCall } from '../../protocol/wallet.ts';
import { inWords, type Debit, type Signer, type TestAccount } from './account.ts';

/** How many calls are sent at once. */
export const COPIES = 8;

/** Ends a check. A `warning` is within the promises, but will cause trouble. */
export class Verdict extends Error {
  readonly result: 'fault' | 'warning' | 'untested';

  constructor(result: Verdict['result'], message: string) {
    super(message);
    this.result = result;
  }
}

export function isRefusal(answer: WalletAnswer, ...codes: string[]): boolean {
  return 'refusal' in answer && codes.includes(answer.refusal);
}

function movement(change: number): string {
  if (change === 0) return 'moved nothing';
  return change > 0 ? `added ${change}` : `taken ${-change}`;
}

export async function expectChange(account: TestAccount, what: string, right: number): Promise<void> {
  const change = await account.change();
  if (change === right) return;
  const did = change < 0 ? `took ${-change}` : movement(change);
  throw new Verdict('fault', `${what} ${did}, and should have ${movement(right)}.`);
}

/** The call must change the balance by `right`, whatever it is answered. */
export async function sendAndExpectChange(
  account: TestAccount,
  what: string,
  call: WalletCall,
  right: number,
): Promise<WalletAnswer> {
  const answer = await account.send(call);
  await expectChange(account, what, right);
  return answer;
}

/** The call must succeed too. A repeat may be answered with the balance that its first answer had. */
export async function expectAccepted(
  account: TestAccount,
  what: string,
  call: WalletCall,
  right: number,
  isRepeat = false,
): Promise<void> {
  const answer = await account.send(call);
  if (!('balance' in answer)) throw new Verdict('fault', `${what} got ${inWords(answer)}.`);
  await expectChange(account, what, right);
  if (!isRepeat) expectAnsweredBalance(account, what, answer.balance);
}

function expectAnsweredBalance({ balance }: TestAccount, what: string, answered: number): void {
  if (answered !== balance)
    throw new Verdict('fault', `${what} was answered with a balance of ${answered}, but left ${balance}.`);
}

export function expectRepeatAccepted(account: TestAccount, what: string, call: WalletCall): Promise<void> {
  return expectAccepted(account, what, call, 0, true);
}

/** A wallet may have limits of its own, so its refusal is no fault, as long as it moves nothing. */
export async function placeBet(account: TestAccount, amount?: number): Promise<Debit> {
  const bet = account.bet(amount);
  const what = `A debit of ${bet.amount}`;
  const answer = await account.send(bet);
  if ('unknown' in answer) throw new Verdict('fault', `${what} got ${inWords(answer)}.`);
  if ('refusal' in answer) {
    await expectChange(account, `${what} that was refused`, 0);
    throw new Verdict('untested', `${what} got ${inWords(answer)}.`);
  }
  await expectChange(account, what, -bet.amount);
  expectAnsweredBalance(account, what, answer.balance);
  return bet;
}

/** A copy may fail, since the game would send it again, but must not be refused. */
export async function expectAppliedOnce(
  account: TestAccount,
  call: WalletCall,
  right: number,
): Promise<void> {
  const what = `${COPIES} copies of one ${call.type}`;
  const answers = await Promise.all(Array.from({ length: COPIES }, () => account.send(call)));
  const refused = answers.find((answer) => 'refusal' in answer);
  if (refused) throw new Verdict('fault', `One of ${what} got ${inWords(refused)}.`);
  await expectChange(account, what, right);
}

export async function expectForgeryRefused(account: TestAccount, flaw: string, sign: Signer): Promise<void> {
  const bet = await placeBet(account);
  const balance = { type: 'balance', ...account.target.owner } as const;
  for (const call of [account.credit(bet, 2 * bet.amount), account.rollback(bet), account.bet(), balance]) {
    const what = `A ${call.type === 'balance' ? 'call for the balance' : call.type} with ${flaw}`;
    const answer = await account.send(call, sign);
    await expectChange(account, what, 0);
    if ('balance' in answer) throw new Verdict('fault', `${what} got a success.`);
  }
}
