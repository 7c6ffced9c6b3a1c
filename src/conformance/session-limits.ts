// At a table with session limits, the check sets them as a player would, and tries to get past them.
import { largestBet } from '../engine/bets.ts';
import { boxesOf } from '../engine/rules.ts';
import { costOfDeal } from '../engine/stakes.ts';
import { ServerSessionSchema, type ServerSession } from '../protocol/replies.ts';
import { lossLeft, MAX_LIMIT_MINUTES, type ChosenLimits } from '../protocol/session-limits.ts';
import type { Account } from './account.ts';
import { dealRequest, expectRefusals } from './bad-requests.ts';
import { largestDeal, maximumBet, minimumBet } from './bets.ts';
import { SESSION } from './client.ts';
import { AccountOutOfSync, CheckStopped } from './findings.ts';

/** Far more minimum bets than a box loses in an average round of the check. */
const BETS_ALLOWED_A_ROUND = 10;

export async function checkSessionLimits(account: Account, rounds: number): Promise<void> {
  const { table } = account.session;
  const { met } = account.client.findings;
  const largest = largestDeal(table);
  if (!account.session.sessionLimits) {
    if (!table.jurisdiction.sessionLimits) return;
    // Just under the largest deal if that leaves enough to play with, since the limits outlast the check.
    const enough = BETS_ALLOWED_A_ROUND * rounds * boxesOf(table.rules) * minimumBet(table);
    const loss = Math.max(costOfDeal(largest) - 1, enough, minimumBet(table));
    const chosen = { minutes: MAX_LIMIT_MINUTES - 1, loss: Math.min(loss, Number.MAX_SAFE_INTEGER - 1) };
    met.add('limits unset');
    await expectRefusals(account, [
      ['A deal with no session limits set', 'outside-limits', dealRequest(account, {})],
    ]);
    account.session = await askFor(account, chosen, chosen, 'Once they are set, ');
  }
  const { sessionLimits } = account.session;
  if (!sessionLimits) throw new CheckStopped('No session limits can be set.');

  const { minutes, loss } = sessionLimits;
  const raised = { minutes: MAX_LIMIT_MINUTES, loss: Math.min(loss + 1, Number.MAX_SAFE_INTEGER) };
  account.session = await askFor(account, raised, { minutes, loss }, 'After a request to raise them, ');
  if (maximumBet(table) <= largestBet(table.rules) && costOfDeal(largest) > lossLeft(sessionLimits)) {
    met.add('loss limit');
    await expectRefusals(account, [
      ['A deal beyond the loss limit', 'outside-limits', dealRequest(account, largest)],
    ]);
  }
}

async function askFor(
  { client }: Account,
  sessionLimits: ChosenLimits,
  expected: ChosenLimits,
  context: string,
): Promise<ServerSession> {
  const answer = await client.send({ ...SESSION, body: JSON.stringify({ sessionLimits }) });
  const session = client.read(ServerSessionSchema, answer);
  if (!session) throw new AccountOutOfSync();
  const { table, sessionLimits: given } = session;
  answer.compare(
    'limits',
    given && { minutes: given.minutes, loss: given.loss },
    expected,
    'sessionLimits',
    context,
  );
  if (table.jurisdiction.sessionLimits)
    answer.compare('limits', table.settings.sessionLimits, true, 'table.settings.sessionLimits');
  return session;
}
