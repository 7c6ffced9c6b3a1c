import { randomUUID } from 'node:crypto';

const isCommand = ({ method, path }) => method === 'POST' && path === '/v1/commands';
const isHistory = ({ method, path }) => method === 'GET' && path.startsWith('/v1/history');

/** Changes the body of each answer in place. */
const editing = (edit) => (context) => async (call, forward) => {
  const answer = await forward(call);
  if (answer.body) await edit(answer.body, { ...context, call, answer });
  return answer;
};

/** The same, while a round is open. */
const leaking = (edit) =>
  editing(async (body, context) => {
    const round = await context.openRound();
    if (round && context.answer.status === 200) edit(body, { ...context, ...round });
  });

const inHistory = (edit) =>
  editing((body, { call }) => isHistory(call) && body.rounds?.length > 0 && edit(body));

/** Carries out a command that should be refused, if `when` says so, by giving it a new id and revision. */
const lettingThrough = (when) => () => {
  const ids = new Set();
  const revisions = new Set();
  let queue = Promise.resolve();
  async function inTurn(call, forward) {
    const { id, revision } = call.body;
    if (when({ idIsUsed: ids.has(id), revisionIsUsed: revisions.has(revision) })) {
      const session = await forward({ ...call, path: '/v1/session', body: {} });
      const again = await forward({
        ...call,
        body: { ...call.body, id: randomUUID(), revision: session.body.revision },
      });
      if (again.status === 200) return again;
    }
    const answer = await forward(call);
    if (answer.status === 200) {
      ids.add(id);
      revisions.add(revision);
    }
    return answer;
  }
  return (call, forward) =>
    isCommand(call) ? (queue = queue.then(() => inTurn(call, forward))) : forward(call);
};

/** Changes the side bets of each deal on its way to the server. */
const changingSideBets = (change) => () => (call, forward) =>
  forward(
    call.body?.sideBets ? { ...call, body: { ...call.body, sideBets: change(call.body.sideBets) } } : call,
  );

/** Shows rules that are not those that it plays by. */
const showing = (rules) => editing(({ table }) => table && Object.assign(table.rules, rules));

/** The first deal on five boxes then has a pair that splits twice, and a blackjack. */
export const RESPLIT = 'secret 92';
const SIDE_BETS = { game: 'multihand' };
const SIX_TO_FIVE = { rules: { boxes: 5, blackjackPays: '6:5' } };

// prettier-ignore
const FLAWS_IN_OTHER_RULES = [
  ['a side bet over its limit that is dropped', 'refusal', 'pairs bet over the limit got status 200', changingSideBets(
    (sideBets) => (sideBets.pairs?.[0] > 5000 ? undefined : sideBets)), 0, SIDE_BETS],
  ['a side bet that is ignored at a table with none', 'refusal', 'which the table lacks', changingSideBets(
    ({ pairs, ...others }) => (pairs ? {} : others)), 0, { game: 'european' }],
  ['side bets that change places', 'round', 'round.sideBets[0].stake', changingSideBets(
    (sideBets) => (sideBets.pairs && sideBets.poker ? { pairs: sideBets.poker, poker: sideBets.pairs } : sideBets)), 1, SIDE_BETS],
  ['a lower paytable than it shows', 'round', '].returned is', showing({ sideBets: {
    pairs: { suited: 26, coloured: 13, mixed: 7 },
    poker: { suitedTrips: 101, straightFlush: 41, trips: 31, straight: 11, flush: 6 } } }), 3, SIDE_BETS],
  ['a side win that is paid at the deal', 'balance', 'balance is', editing((body) => {
    if (body.events && !body.round.proof) for (const { returned } of body.round.sideBets ?? []) body.balance += returned;
  }), 3, SIDE_BETS],
  ['no event for the side bets', 'events', 'should be "side-bets"', editing((body) => {
    body.events &&= body.events.filter(({ type }) => type !== 'side-bets');
  }), 1, SIDE_BETS],
  ['history with no side bets', 'history', 'sideBets', inHistory(({ rounds }) => delete rounds[0].sideBets), 1, SIDE_BETS],
  ['a surrender that it shows and does not offer', 'round', 'should be "surrender"', showing({ surrender: true }), 2],
  ['a surrender that returns nothing', 'round', '.returned is 0', editing(({ round }) => {
    for (const hand of round?.hands ?? []) if (hand.outcome === 'surrender') hand.returned = 0;
  }), 2, { game: 'atlantic-city' }],
  ['a hole card at a table with none', 'round', 'round.dealer[1]', showing({ holeCard: false })],
  ["the dealer's second card before it is drawn", 'secrecy', 'holds the next card', leaking(
    (body, { next }) => (body.coming = next)), 2, { game: 'european' }],
  ['a bet that 6 to 5 cannot pay', 'refusal', 'cannot be paid exactly', showing({ blackjackPays: '6:5' }), 0],
  ['6 to 5 where it shows 3 to 2', 'round', 'round.hands[', editing(({ table }) => delete table?.rules.blackjackPays), 1, SIX_TO_FIVE, RESPLIT],
  ['a resplit that it shows and does not offer', 'round', 'should be "split"', showing({ splitHands: 4 }), 1, { rules: { boxes: 5 } }, RESPLIT],
];

/**
 * Each is [what is wrong, the rule that must be named, words of its message, the tampering, rounds if not 1, the
 * table if not the classic one, the secrets if they matter].
 */
export const FLAWS = [
  [
    'an amount as text',
    'schema',
    'balance must be a whole number',
    editing((body) => body.events && (body.balance = `${body.balance}`)),
  ],
  ['no commitment', 'schema', 'commitment is missing', editing((body) => delete body.commitment)],
  [
    'a wrong payout',
    'round',
    'round.returned is',
    editing(({ round }) => round?.proof && (round.returned += 2)),
  ],
  ['a wrong balance', 'balance', 'balance is', editing((body) => body.round?.proof && (body.balance += 2))],
  [
    'no doubling',
    'round',
    'round.actions[2]',
    editing(({ round }) => round && (round.actions = round.actions.filter((action) => action !== 'double'))),
    2,
  ],
  ['a missing event', 'events', 'events[', editing(({ events }) => events?.pop())],
  [
    'a session that resumes at another hand',
    'session',
    'session.round.active is 2',
    editing(({ table, round }) => table && round && (round.active = 2)),
  ],
  [
    'the hidden card in the view',
    'secrecy',
    'body.round.dealer[1] holds',
    leaking(({ round }, { hidden }) => round && (round.dealer[1] = hidden)),
  ],
  [
    'the hidden card in an unknown field of the session',
    'secrecy',
    'body.debug.note holds',
    leaking((body, { hidden }) => body.table && (body.debug = { note: `hole=${hidden}` })),
  ],
  [
    'the hidden card as an object in history',
    'secrecy',
    'body.pending holds',
    leaking((body, { hidden: [rank, suit] }) => body.rounds && (body.pending = { rank, suit })),
  ],
  [
    'the next card in a header',
    'secrecy',
    'headers.x-next holds the next card',
    leaking((_, { answer, next }) => (answer.headers['x-next'] = next)),
  ],
  [
    'the secret in an open round',
    'secrecy',
    'secret',
    leaking(({ round }, { serverSeed }) => round && (round.seed = serverSeed.toUpperCase())),
  ],
  [
    'the next secret in base64',
    'secrecy',
    'secret',
    editing(
      async (body, { nextSecret }) =>
        body.table && (body.state = Buffer.from(await nextSecret(), 'hex').toString('base64')),
    ),
  ],
  ['a repeat carried out again', 'repeat', 'reply.', lettingThrough(({ idIsUsed }) => idIsUsed), 2],
  [
    'a stale command carried out',
    'refusal',
    'on a past revision got status 200',
    lettingThrough(({ idIsUsed, revisionIsUsed }) => !idIsUsed && revisionIsUsed),
  ],
  [
    'a repeat that takes the stake again',
    'repeat',
    'Afterwards, session.balance',
    ({ charge }) => {
      const ids = new Set();
      return async (call, forward) => {
        const answer = await forward(call);
        if (!answer.body?.events) return answer;
        if (ids.has(call.body.id)) await charge(100);
        ids.add(call.body.id);
        return answer;
      };
    },
  ],
  [
    'copies at once that are taken for rivals',
    'repeat',
    'copies at once',
    () => {
      const underWay = new Set();
      return async (call, forward) => {
        const id = call.body?.id;
        if (id && underWay.has(id)) return forward({ ...call, body: { ...call.body, id: randomUUID() } });
        underWay.add(id);
        return forward(call).finally(() => underWay.delete(id));
      };
    },
  ],
  [
    'rivals that all succeed',
    'revision',
    'were carried out',
    () => {
      const winners = new Map();
      return async (call, forward) => {
        if (!isCommand(call)) return forward(call);
        const move = JSON.stringify({ ...call.body, id: undefined });
        if (!winners.has(move)) winners.set(move, call);
        return forward(winners.get(move));
      };
    },
  ],
  [
    'a used id that gets its first answer whatever the body',
    'refusal',
    'A used id with another body',
    () => {
      const first = new Map();
      return async (call, forward) => {
        const answer = first.get(call.body?.id) ?? (await forward(call));
        if (answer.body?.events) first.set(call.body.id, answer);
        return answer;
      };
    },
  ],
  [
    'a wrong code',
    'refusal',
    'should get outside-limits',
    editing(({ error }) => error?.code === 'outside-limits' && (error.code = 'illegal-action')),
    0,
  ],
  [
    'a wrong status',
    'refusal',
    'should have 409',
    editing((_, { answer }) => answer.status === 409 && (answer.status = 400)),
    0,
  ],
  [
    'a refusal that costs money',
    'refusal',
    'Afterwards, session.balance',
    editing(({ error }, { charge }) => error?.code === 'outside-limits' && charge(2)),
    0,
  ],
  [
    'a refusal that draws a new secret',
    'refusal',
    'Afterwards, session.commitment',
    editing(({ error }, { redraw }) => error?.code === 'outside-limits' && redraw()),
    0,
  ],
  ['no proof', 'shuffle', 'no proof', editing(({ round }) => delete round?.proof)],
  [
    'a false secret',
    'shuffle',
    'hashes to',
    editing(({ round }) => round?.proof && (round.proof.serverSeed = 'ab'.repeat(32))),
  ],
  [
    'a client seed of its own',
    'shuffle',
    'client seed',
    () => (call, forward) =>
      forward(
        call.body?.clientSeed?.startsWith('seed')
          ? { ...call, body: { ...call.body, clientSeed: `${call.body.clientSeed}!` } }
          : call,
      ),
  ],
  ['history that is short of a round', 'history', 'is missing', inHistory(({ rounds }) => rounds.shift())],
  ['history oldest first', 'history', 'not newest first', inHistory(({ rounds }) => rounds.reverse()), 2],
  [
    'a wrong return in history',
    'history',
    'returned is',
    inHistory(({ rounds }) => (rounds[0].returned += 2)),
  ],
  ['a cursor that never ends', 'history', 'listed twice', inHistory((page) => (page.next = ''))],
  [
    'the open round in history',
    'history',
    'still open',
    leaking(({ rounds }) => rounds?.unshift({ phase: 'play' })),
  ],
  [
    'any token let in',
    'token',
    'a made-up token',
    ({ token }) =>
      (call, forward) =>
        forward({ ...call, headers: { ...call.headers, authorization: `Bearer ${token}` } }),
    0,
  ],
  [
    'no CORS on refusals',
    'cors',
    'Allow-Origin',
    editing(({ error }, { answer }) => error && (answer.headers = {})),
    0,
  ],
  [
    'a wildcard for the authorization header',
    'cors',
    'does not name authorization',
    () => async (call, forward) => {
      const answer = await forward(call);
      return { ...answer, headers: { ...answer.headers, 'access-control-allow-headers': '*' } };
    },
    0,
  ],
  [
    'session limits that can be raised',
    'limits',
    'After a request to raise them',
    editing(
      ({ sessionLimits }, { call }) => sessionLimits && Object.assign(sessionLimits, call.body.sessionLimits),
    ),
    0,
    { jurisdiction: 'ES' },
  ],
  [
    'a loss limit that counts nothing',
    'limits',
    'sessionLimits.lost is 0',
    editing(({ sessionLimits }) => sessionLimits && (sessionLimits.lost = 0)),
    2,
    { jurisdiction: 'ES' },
  ],
  [
    'a deal with no session limits',
    'refusal',
    'A deal with no session limits set got status 200',
    () => async (call, forward) => {
      const sessionLimits = { minutes: 60, loss: 100_000 };
      if (call.body?.type === 'deal')
        await forward({ ...call, path: '/v1/session', body: { sessionLimits } });
      return forward(call);
    },
    0,
    { jurisdiction: 'ES' },
  ],
  [
    'session limits that an older page would not notice',
    'limits',
    'table.settings.sessionLimits is absent',
    editing(({ table }) => table && delete table.settings.sessionLimits),
    0,
    { jurisdiction: 'ES' },
  ],
  ...FLAWS_IN_OTHER_RULES,
];

export const FIRST_FLAW_OF_EACH_RULE = FLAWS.filter(
  (flaw) => flaw === FLAWS.find(([, rule]) => rule === flaw[1]),
);
