// What `check-wallet` tries. Each check starts from the opening balance, and ends at the first thing that is wrong.
import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { signedHeaders } from '../../protocol/signature.ts';
import type { WalletCall } from '../../protocol/wallet.ts';
import { inWords, type TestAccount } from './account.ts';
import {
  COPIES,
  expectAccepted,
  expectAppliedOnce,
  expectChange,
  expectForgeryRefused,
  expectRepeatAccepted,
  isRefusal,
  placeBet,
  sendAndExpectChange,
  Verdict,
} from './assertions.ts';

/** Twice what the standard's libraries allow. */
const STALE_MS = 600_000;

/** The balance must hold this many stakes. */
export const STAKES_NEEDED = 2 * COPIES;

export interface Check {
  readonly name: string;
  readonly title: string;
  /** What follows from a fault, and what mends it. */
  readonly advice: string;
  run(account: TestAccount): Promise<void>;
}

/** The other checks take this one for granted. */
export const FIRST_CHECK: Check = {
  name: 'round',
  title: 'A round takes its stakes and pays its return',
  advice: 'Amounts are minor units. Answer each call with 200 and the balance after it.',
  async run(account) {
    const bet = await placeBet(account);
    for (const kind of ['insurance', 'split', 'double'] as const)
      await expectAccepted(account, `A debit of the kind "${kind}"`, account.raise(bet, kind), -bet.amount);
    await expectAccepted(account, 'A credit', account.credit(bet, 4 * bet.amount), 4 * bet.amount);
  },
};

export const FURTHER_CHECKS: readonly Check[] = [
  {
    name: 'zero-credit',
    title: 'A credit of 0 is accepted',
    advice: 'Every lost round is closed by one.',
    async run(account) {
      await expectAccepted(account, 'A credit of 0', account.credit(await placeBet(account), 0), 0);
    },
  },
  {
    name: 'rollback',
    title: 'A rollback refunds its debit alone',
    advice: 'Refund the debit that debitId names. The round goes on unless closesRound is true.',
    async run(account) {
      const bet = await placeBet(account);
      const double = account.raise(bet, 'double');
      await expectAccepted(account, 'A double', double, -double.amount);
      await expectAccepted(account, "The double's rollback", account.rollback(double), double.amount);
      await expectAccepted(account, 'The credit that followed', account.credit(bet, bet.amount), bet.amount);
    },
  },
  {
    name: 'repeat',
    title: 'A repeated call is a success, and moves nothing',
    advice: 'A payment is sent again whenever its answer is lost. Look its id up before anything else.',
    async run(account) {
      const won = await placeBet(account);
      await expectRepeatAccepted(account, 'A repeated debit', won);
      const credit = account.credit(won, won.amount);
      await expectAccepted(account, 'A credit', credit, credit.amount);
      await expectRepeatAccepted(account, 'A repeated credit', credit);

      const undone = await placeBet(account);
      const rollback = account.rollback(undone);
      await expectAccepted(account, 'A rollback', rollback, undone.amount);
      await expectRepeatAccepted(account, 'A repeated rollback', rollback);
      await sendAndExpectChange(account, 'A debit that was repeated after its rollback', undone, 0);
      account.forget(undone);

      const large = await placeBet(account, overHalf(account));
      await expectRepeatAccepted(account, 'A repeat of a debit that the balance no longer covers', large);
    },
  },
  {
    name: 'concurrent-repeat',
    title: 'Copies of a call that arrive together are applied once',
    advice: 'Store the id under a unique key, in the same transaction as the change of balance.',
    async run(account) {
      const won = account.bet();
      await expectAppliedOnce(account, won, -won.amount);
      await expectAppliedOnce(account, account.credit(won, won.amount), won.amount);
      const undone = await placeBet(account);
      await expectAppliedOnce(account, account.rollback(undone), undone.amount);
    },
  },
  {
    name: 'concurrent',
    title: 'Different calls that arrive together all count',
    advice: "Lock the player's balance while you change it, or change it in one statement.",
    async run(account) {
      const bets = Array.from({ length: COPIES }, () => account.bet());
      const answers = await Promise.all(bets.map((bet) => account.send(bet)));
      const failed = answers.find((answer) => 'unknown' in answer);
      if (failed) throw new Verdict('warning', `One of ${COPIES} debits at once got ${inWords(failed)}.`);
      const taken = answers.filter((answer) => 'balance' in answer).length;
      await expectChange(account, `${taken} debits that succeeded at once`, -taken * account.target.stake);
    },
  },
  {
    name: 'conflict',
    title: 'An id that comes again with other content moves nothing',
    advice:
      'This can follow a restore of the game\'s database. Refuse it as "conflict", so that someone looks at it.',
    async run(account) {
      const bet = await placeBet(account);
      const credit = account.credit(bet, bet.amount);
      const reuse = async (what: string, call: WalletCall): Promise<string[]> => {
        const answer = await sendAndExpectChange(account, what, call, 0);
        return isRefusal(answer, 'conflict') ? [] : [`${what} got ${inWords(answer)}.`];
      };
      const doubts = await reuse("A debit's id with another amount", { ...bet, amount: 2 * bet.amount });
      await expectAccepted(account, 'A credit', credit, credit.amount);
      doubts.push(
        ...(await reuse("A credit's id with another amount", { ...credit, amount: 2 * bet.amount })),
      );
      const other = await placeBet(account);
      const crossed = { ...account.credit(other, other.amount), id: other.id };
      doubts.push(...(await reuse("A credit with a debit's id", crossed)));
      if (doubts.length > 0) throw new Verdict('warning', doubts.join(' '));
    },
  },
  {
    name: 'overdraft',
    title: 'A debit above the balance is refused, and moves nothing',
    advice: 'Answer 422 with "insufficient-funds". Test the balance and change it under one lock.',
    async run(account) {
      const what = 'A debit above the balance';
      const answer = await sendAndExpectChange(
        account,
        what,
        account.bet(account.balance + account.target.stake),
        0,
      );
      if (!('refusal' in answer)) throw new Verdict('fault', `${what} got ${inWords(answer)}.`);
      if (!isRefusal(answer, 'insufficient-funds')) {
        const result = isRefusal(answer, 'player-limit') ? 'untested' : 'warning';
        throw new Verdict(result, `${what} got ${inWords(answer)}.`);
      }
      const amount = overHalf(account);
      const answers = await Promise.all(
        Array.from({ length: COPIES }, () => account.send(account.bet(amount))),
      );
      const taken = answers.filter((each) => 'balance' in each).length;
      if (taken > 1)
        throw new Verdict('fault', `${taken} debits at once, each of over half the balance, all succeeded.`);
    },
  },
  {
    name: 'early-rollback',
    title: 'A debit that arrives after its rollback is never taken',
    advice:
      'A debit that timed out may still be on its way. Store the rollback without refunding anything, and refuse that debit when it comes.',
    async run(account) {
      const bet = account.bet();
      const what = 'The rollback of a debit that had not arrived';
      const answer = await sendAndExpectChange(account, what, account.rollback(bet), 0);
      await sendAndExpectChange(account, 'The debit that arrived after its rollback', bet, 0);
      account.forget(bet);
      if (!('balance' in answer)) {
        const result = isRefusal(answer, 'no-such-debit') ? 'warning' : 'fault';
        throw new Verdict(result, `${what} got ${inWords(answer)}, so the game will keep sending it.`);
      }
      for (let race = 0; race < COPIES / 2; race++) {
        const raced = account.bet();
        const rollback = account.rollback(raced);
        const [, undone] = await Promise.all([account.send(raced), account.send(rollback)]);
        if (!('balance' in undone)) await account.send(rollback);
        await expectChange(account, 'A debit and its rollback that arrived together', 0);
        account.forget(raced);
      }
    },
  },
  {
    name: 'refused-rollback',
    title: 'The rollback of a refused debit refunds nothing',
    advice: 'The game rolls back a debit whose refusal it never heard. Refund only what you took.',
    async run(account) {
      const bet = account.bet(account.balance + account.target.stake);
      if (!('refusal' in (await account.send(bet))) || (await account.change()) !== 0)
        throw new Verdict('untested', 'No debit could be made to fail.');
      await sendAndExpectChange(
        account,
        'The rollback of a debit that was refused',
        account.rollback(bet),
        0,
      );
    },
  },
  {
    name: 'late-rollback',
    title: 'A rollback is accepted after its round has closed',
    advice: 'A rollback that keeps failing does not hold up the win, and so comes after it.',
    async run(account) {
      const bet = await placeBet(account);
      const double = account.raise(bet, 'double');
      await expectAccepted(account, 'A double', double, -double.amount);
      await expectAccepted(account, 'A credit', account.credit(bet, bet.amount), bet.amount);
      // The promise holds for a rollback that has failed before.
      const rollback = account.rollback(double);
      await account.send(rollback);
      await expectAccepted(
        account,
        'A rollback that was sent twice after its round',
        rollback,
        double.amount,
        true,
      );
    },
  },
  {
    name: 'logout',
    title: 'Payments are accepted after the player has logged out',
    advice: 'An abandoned round is paid a day later. Check walletToken for a balance and a debit only.',
    async run(account) {
      const { endedToken } = account.target;
      const walletToken = endedToken ?? `ended-${crypto.randomUUID()}`;
      const session =
        endedToken === undefined ? 'a session that the wallet does not know' : 'the ended session';
      for (const type of ['credit', 'rollback'] as const) {
        const bet = await placeBet(account);
        const payment = type === 'credit' ? account.credit(bet, bet.amount) : account.rollback(bet);
        const answer = await account.send({ ...payment, walletToken });
        const what = `A ${type} for ${session}`;
        if (isRefusal(answer, 'refused', 'conflict', 'no-such-debit')) {
          const doubt = "That is right if the wallet only wants a payment to have its debit's token.";
          throw new Verdict(
            'untested',
            `${what} got ${inWords(answer)}. ${doubt} Try a real logout by hand.`,
          );
        }
        if (!('balance' in answer)) throw new Verdict('fault', `${what} got ${inWords(answer)}.`);
        await expectChange(account, what, bet.amount);
      }
      if (endedToken !== undefined)
        await sendAndExpectChange(account, `A debit for ${session}`, { ...account.bet(), walletToken }, 0);
    },
  },
  {
    name: 'signature',
    title: 'A call with a wrong or missing signature does nothing',
    advice:
      'Otherwise anyone who finds the address can pay themselves. Verify the raw body first, and answer 401.',
    async run(account) {
      const { secrets } = account.target;
      await expectForgeryRefused(account, 'no signature', () => ({}));
      await expectForgeryRefused(account, 'the signature of another secret', (body) =>
        signedHeaders([strangeSecret()], body),
      );
      await expectForgeryRefused(account, 'the signature of another body', (body) =>
        signedHeaders(secrets, `${body} `),
      );
    },
  },
  {
    name: 'signature-age',
    title: 'A call with an old signature does nothing',
    advice: 'Otherwise a copied call works for ever. Refuse a webhook-timestamp over five minutes from now.',
    async run(account) {
      const at = new Date(Date.now() - STALE_MS);
      await expectForgeryRefused(account, 'a signature ten minutes old', (body) =>
        signedHeaders(account.target.secrets, body, at),
      );
    },
  },
  {
    name: 'several-signatures',
    title: 'One right signature among several is enough',
    advice:
      'While a secret is being replaced, webhook-signature holds one for each secret, with spaces between.',
    async run(account) {
      const { secrets, owner } = account.target;
      const all = [strangeSecret(), ...secrets, strangeSecret()];
      const answer = await account.send({ type: 'balance', ...owner }, (body) => signedHeaders(all, body));
      if (!('balance' in answer))
        throw new Verdict('fault', `A call with several signatures got ${inWords(answer)}.`);
    },
  },
];

function overHalf({ balance }: TestAccount): number {
  return Math.floor(balance / 2) + 1;
}

function strangeSecret(): Webhook {
  return new Webhook(randomBytes(32), { format: 'raw' });
}
