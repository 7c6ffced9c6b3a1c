import { randomUUID } from 'node:crypto';
import { betUnit } from '../../../src/engine/bets.ts';
import { boxesOf, DEFAULT_RULES } from '../../../src/engine/rules.ts';

export const CLIENT_SEED = 'a seed';

export async function request(url, token, body) {
  const response = await fetch(url, {
    method: body === undefined ? 'GET' : 'POST',
    // A kept connection would fail the first request after a restart.
    headers: {
      connection: 'close',
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

/** The least that an adapter can be: no retries and no checks. */
export function httpAdapter(url, token) {
  const call = async (path, body) => (await request(url + path, token, body)).body;
  return {
    open: () => call('/v1/session', {}),
    send: (command) =>
      call('/v1/commands', command.type === 'deal' ? { clientSeed: CLIENT_SEED, ...command } : command),
    history: (cursor) => call(`/v1/history?cursor=${cursor ?? ''}`),
  };
}

export const dealCommand = (revision, bets = [1000, 0, 0], sideBets = undefined) => ({
  id: randomUUID(),
  revision,
  type: 'deal',
  bets,
  ...(sideBets && { sideBets }),
});
export const actCommand = (revision, action) => ({ id: randomUUID(), revision, type: 'act', action });

/** A token's player, who keeps track of the revision. */
export async function playerWith(server, token) {
  const adapter = httpAdapter(server.url, token);
  let { revision } = await adapter.open();
  async function send(command) {
    const answer = await adapter.send(command);
    revision = Math.max(answer.revision ?? 0, revision);
    return answer;
  }
  return {
    ...adapter,
    token,
    send,
    deal: (bets, sideBets) => send(dealCommand(revision, bets, sideBets)),
    act: (action) => send(actCommand(revision, action)),
  };
}

/** A new demo player. */
export async function newPlayer(server, asked = {}) {
  const { token, player } = await server.mint({ balance: 10000, ...asked });
  return {
    ...(await playerWith(server, token)),
    player,
    /** What the wallet holds, whatever the server says. */
    money: () => server.ledger.balance({ player, currency: asked.currency ?? 'EUR' }),
  };
}

export async function wholeHistory(adapter) {
  const rounds = [];
  let cursor;
  do {
    const page = await adapter.history(cursor);
    rounds.push(...page.rounds);
    cursor = page.next;
  } while (cursor !== null);
  return rounds;
}

export const netOf = (rounds) => rounds.reduce((net, { staked, returned = 0 }) => net + returned - staked, 0);

/** A deal that fits the rules and the default limits. Half of the side bets that it could make are made. */
export function randomDeal(revision, random, rules = DEFAULT_RULES) {
  const bets = Array.from({ length: boxesOf(rules) }, (_, box) =>
    box === 0 ? 100 + betUnit(rules) * (random() % 100) : 100 * (box + 1) * (random() % 2),
  );
  const sideStakes = () => bets.map((bet) => (bet > 0 && random() % 2 ? 50 + (random() % 50) : 0));
  const sideBets = rules.sideBets && Object.keys(rules.sideBets).map((kind) => [kind, sideStakes()]);
  return dealCommand(revision, bets, sideBets && Object.fromEntries(sideBets));
}

/** Plays at random, sending each command until it is answered, and gives the finished rounds as it saw them. */
export async function playAtRandom(send, random, goOn, rules = DEFAULT_RULES) {
  const finished = [];
  let revision = 0;
  let actions = [];
  while (actions.length > 0 || goOn(finished.length)) {
    const command =
      actions.length > 0
        ? actCommand(revision, actions[random() % actions.length])
        : randomDeal(revision, random, rules);
    const reply = await send(command);
    if (reply.error) throw new Error(`${JSON.stringify(command)} got ${JSON.stringify(reply)}`);
    revision = reply.revision;
    actions = reply.round.actions;
    if (actions.length === 0) finished.push(reply.round);
  }
  return finished;
}
