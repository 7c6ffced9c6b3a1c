// Requests that a server must refuse, each with the right code and without changing anything.
import { betUnit, largestBet } from '../engine/bets.ts';
import { ACTIONS, boxesOf, DEFAULT_RULES } from '../engine/rules.ts';
import { SIDE_BET_KINDS } from '../engine/side-bets.ts';
import { costOfDeal } from '../engine/stakes.ts';
import type { RoundView } from '../engine/view.ts';
import type { ErrorCode } from '../protocol/errors.ts';
import { lossLeft } from '../protocol/session-limits.ts';
import type { Account, Move } from './account.ts';
import { codeOrStatus, codeOf, commandRequest, expectCode, HISTORY, SESSION, type Client } from './client.ts';
import { largestDeal, maximumBet, minimumBet, onBoxes, sideLimitsAt } from './bets.ts';
import { AccountOutOfSync } from './findings.ts';
import type { Request } from './http.ts';

type Probe = readonly [what: string, code: ErrorCode, request: Request];

const FAR_AHEAD = 1000;

/** Who may call the server, and from where. */
export async function checkAccess(client: Client): Promise<void> {
  const health = await client.send({ method: 'GET', path: '/healthz', token: 'no' });
  if (health.status !== 200) health.breach('health', `It got ${codeOrStatus(health)}.`);

  // The command is empty, so it moves no money even on a server that lets it in.
  for (const request of [SESSION, commandRequest({}), HISTORY]) {
    await checkPreflight(client, request);
    for (const token of ['no', 'a made-up'] as const) {
      const answer = await client.send({ ...request, token });
      expectCode('token', answer, 'unauthorized', `A request with ${token} token`);
    }
  }
}

async function checkPreflight(client: Client, { method, path }: Request): Promise<void> {
  const needed = method === 'POST' ? ['authorization', 'content-type'] : ['authorization'];
  const headers = {
    'access-control-request-method': method,
    'access-control-request-headers': needed.join(','),
  };
  const answer = await client.send({ method: 'OPTIONS', path, headers, token: 'no' });
  if (answer.status >= 300) {
    answer.breach('cors', `The preflight got ${codeOrStatus(answer)}, and should succeed.`);
    return;
  }
  const allowed = (answer.headers['access-control-allow-headers'] ?? '').toLowerCase().split(/\s*,\s*/);
  // By the Fetch standard, a wildcard does not cover Authorization.
  const missing = needed.filter(
    (name) => !allowed.includes(name) && (name === 'authorization' || !allowed.includes('*')),
  );
  if (missing.length > 0) {
    answer.breach('cors', `Access-Control-Allow-Headers does not name ${missing.join(' or ')}.`);
  }
}

export async function checkRefusalsBetweenRounds(account: Account): Promise<void> {
  const { revision, balance, table, sessionLimits } = account.session;
  const { rules } = table;
  const unit = betUnit(rules);
  const least = minimumBet(table);
  const most = maximumBet(table);
  const ahead = revision + FAR_AHEAD;
  const deal = (change: object): Request => dealRequest(account, change);
  const bet = (...amounts: number[]): Request => deal({ bets: onBoxes(rules, amounts) });

  await expectRefusals(account, [
    ['A body that is not JSON', 'invalid-input', { ...deal({}), body: '{"type":' }],
    ['An id that is not a UUID', 'invalid-input', deal({ id: 'first' })],
    ['A deal with no client seed', 'invalid-input', deal({ clientSeed: undefined })],
    ['A client seed that is too long', 'invalid-input', deal({ clientSeed: 'x'.repeat(129) })],
    ['A deal with no bet', 'invalid-input', bet(0)],
    ['An odd bet', 'invalid-input', bet(least + 1)],
    unit > 2 && ['A bet on which a blackjack cannot be paid exactly', 'invalid-input', bet(least + 2)],
    ['A negative bet', 'invalid-input', bet(-least, 2 * least)],
    ['A deal for a box too many', 'invalid-input', deal({ bets: [...onBoxes(rules, [least]), 0] })],
    ['An unknown action on a wrong revision', 'invalid-input', actRequest(account, 'no-such-action', ahead)],
    ['A deal on a revision yet to come', 'stale-revision', deal({ revision: ahead })],
    ['An illegal action on a wrong revision', 'stale-revision', actRequest(account, 'hit', ahead)],
    ['An action with no round in play', 'illegal-action', actRequest(account, 'hit')],
    least > unit && ['A bet under the limit', 'outside-limits', bet(least - unit)],
    most + unit <= largestBet(rules) && ['A bet over the limit', 'outside-limits', bet(most + unit)],
    ...badSideBets(account),
  ]);

  const largest = largestDeal(table);
  const left = sessionLimits ? lossLeft(sessionLimits) : Infinity;
  if (most <= largestBet(rules) && costOfDeal(largest) > balance && costOfDeal(largest) <= left) {
    account.client.findings.met.add('insufficient-funds');
    await expectRefusals(account, [['A deal beyond the balance', 'insufficient-funds', deal(largest)]]);
  }
}

function badSideBets(account: Account): (Probe | false)[] {
  const { table } = account.session;
  const { rules } = table;
  // A server that was written for the classic game alone ignores the field, as the protocol once told it to.
  if (Object.keys(rules).every((name) => name in DEFAULT_RULES)) return [];
  const { min, max } = sideLimitsAt(table);
  const deal = (kind: string, stakes: number[]): Request =>
    dealRequest(account, { sideBets: { [kind]: stakes } });
  return [
    ['An unknown side bet', 'invalid-input', deal('no-such-bet', onBoxes(rules, [min]))],
    ...SIDE_BET_KINDS.flatMap((kind): (Probe | false)[] => {
      const bet = (...stakes: number[]): Request => deal(kind, onBoxes(rules, stakes));
      if (!rules.sideBets?.[kind])
        return [[`A ${kind} bet, which the table lacks,`, 'invalid-input', bet(min)]];
      return [
        [`A negative ${kind} bet`, 'invalid-input', bet(-min)],
        [`A ${kind} bet for a box too many`, 'invalid-input', deal(kind, [...onBoxes(rules, [min]), 0])],
        boxesOf(rules) > 1 && [`A ${kind} bet with no main bet`, 'invalid-input', bet(0, min)],
        min > 1 && [`A ${kind} bet under the limit`, 'outside-limits', bet(min - 1)],
        max < largestBet(rules) && [`A ${kind} bet over the limit`, 'outside-limits', bet(max + 1)],
      ];
    }),
  ];
}

export async function checkRefusalsInPlay(
  account: Account,
  round: RoundView,
  { command }: Move,
): Promise<void> {
  account.client.findings.met.add(`refusals in ${round.phase}`);
  const allowed = round.phase === 'offer' ? 'decline' : 'stand';
  const reused = commandRequest({ ...account.envelope(), id: command.id, type: 'act', action: allowed });
  // A server with no surrender need not know the word.
  const known = ACTIONS.filter((action) => action !== 'surrender' || account.session.table.rules.surrender);
  await expectRefusals(account, [
    ['A used id with another body', 'invalid-input', reused],
    ['An action on a past revision', 'stale-revision', actRequest(account, allowed, command.revision)],
    ['A deal during a round', 'illegal-action', dealRequest(account, {})],
    ...known
      .filter((action) => !round.actions.includes(action))
      .map((action): Probe => [
        `"${action}", which is not allowed now,`,
        'illegal-action',
        actRequest(account, action),
      ]),
  ]);
}

/** Has a command refused, and gives the check to make once the revision has moved on. */
export async function checkRefusalIsNotStored(account: Account): Promise<() => Promise<void>> {
  const request = actRequest(account, 'stand');
  await expectRefusals(account, [['An action with no round in play', 'illegal-action', request]]);
  return () =>
    expectRefusals(account, [['A refused command, tried afresh a round later,', 'stale-revision', request]]);
}

export async function expectRefusals(account: Account, probes: readonly (Probe | false)[]): Promise<void> {
  for (const [what, code, request] of probes.filter((probe) => probe !== false)) {
    const answer = await account.client.send(request);
    expectCode('refusal', answer, code, what);
    if (answer.status === 200 && !codeOf(answer)) throw new AccountOutOfSync();
    await account.confirm('refusal', answer);
  }
}

export function dealRequest(account: Account, change: object): Request {
  const { table } = account.session;
  const deal = {
    type: 'deal',
    bets: onBoxes(table.rules, [minimumBet(table)]),
    clientSeed: crypto.randomUUID(),
  };
  return commandRequest({ ...account.envelope(), ...deal, ...change });
}

function actRequest(account: Account, action: string, revision = account.session.revision): Request {
  return commandRequest({ ...account.envelope(), revision, type: 'act', action });
}
