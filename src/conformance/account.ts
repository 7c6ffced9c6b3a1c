import * as v from 'valibot';
import { MAX_BOXES, MAX_SPLIT_HANDS, type Action } from '../engine/rules.ts';
import type { OpeningBets } from '../engine/stakes.ts';
import type { SeededCommand } from '../protocol/commands.ts';
import {
  ServerReplySchema,
  ServerSessionSchema,
  type ServerReply,
  type ServerSession,
} from '../protocol/replies.ts';
import type { SessionLimits } from '../protocol/session-limits.ts';
import { codeOrStatus, commandRequest, SESSION, type Client } from './client.ts';
import { CheckStopped, AccountOutOfSync, type Rule } from './findings.ts';
import type { Exchange } from './http.ts';

/** A command that was carried out. */
export interface Move {
  readonly command: SeededCommand;
  readonly answer: Exchange;
  readonly reply: ServerReply;
}

/** A move, and every answer from its sending to the sending of the next. */
export interface Turn extends Move {
  readonly answers: readonly Exchange[];
}

/** A round that the check has followed from its deal to its end. */
export interface PlayedRound extends OpeningBets {
  readonly before: ServerSession;
  /** The answers up to the deal, of which the last is a session. */
  readonly answersBefore: readonly Exchange[];
  readonly clientSeed: string;
  readonly turns: readonly Turn[];
  readonly last: Move;
}

export function actionsOf({ turns }: PlayedRound): Action[] {
  return turns.flatMap(({ command }) => (command.type === 'act' ? command.action : []));
}

/** The test account. `session` is what the server's answers so far say that its session must be. */
export class Account {
  readonly client: Client;
  session: ServerSession;
  readonly #commitments: Set<string>;

  constructor(client: Client, session: ServerSession) {
    this.client = client;
    this.session = session;
    this.#commitments = new Set([session.commitment.toLowerCase()]);
  }

  static async open(client: Client): Promise<Account> {
    const session = client.read(ServerSessionSchema, await client.send(SESSION));
    if (!session) throw new CheckStopped('No session can be opened.');
    client.findings.rules = session.table.rules;
    client.findings.hasSessionLimits = session.table.jurisdiction.sessionLimits ?? false;
    return new Account(client, session);
  }

  /** A new id on the last revision seen. */
  envelope(): { id: string; revision: number } {
    return { id: crypto.randomUUID(), revision: this.session.revision };
  }

  /** Follows the answer to a command that should have been carried out. */
  follow(command: SeededCommand, answer: Exchange): Move {
    const reply = this.client.read(ServerReplySchema, answer);
    if (!reply) throw new AccountOutOfSync();
    const before = this.session;
    const { balance, revision, commitment, round, sessionLimits } = reply;

    const stake = round.staked - (before.round?.staked ?? 0);
    answer.compare('balance', balance, before.balance - stake + (round.returned ?? 0), 'balance');
    if (revision <= before.revision) {
      answer.breach('revision', `The revision is ${revision}, and should be above ${before.revision}.`);
    }
    if (command.type === 'act') {
      answer.compare('shuffle', commitment, before.commitment, 'commitment');
    } else if (this.#commitments.has(commitment.toLowerCase())) {
      answer.breach('shuffle', 'The commitment for the next round is to a secret that has been used.');
    }
    this.#commitments.add(commitment.toLowerCase());

    const isOpen = round.phase === 'offer' || round.phase === 'play';
    const lostNow = isOpen ? 0 : round.staked - (round.returned ?? 0);
    const limits = before.sessionLimits && {
      ...before.sessionLimits,
      lost: before.sessionLimits.lost + lostNow,
    };
    answer.compare('limits', withoutTimes(sessionLimits), withoutTimes(limits), 'sessionLimits');
    this.session = {
      table: before.table,
      balance,
      revision,
      commitment,
      round: isOpen ? round : null,
      sessionLimits,
    };
    return { command, answer, reply };
  }

  /** Asks for the session, and blames `cause` if it is not as expected. */
  async confirm(rule: Rule, cause?: Exchange): Promise<void> {
    const answer = await this.client.send(SESSION);
    const session = this.client.read(ServerSessionSchema, answer);
    if (!session) throw new AccountOutOfSync();
    // A table may hold links that are signed anew each time.
    const expected = { ...this.session, table: { ...session.table, rules: this.session.table.rules } };
    if (
      (cause ?? answer).compare(
        rule,
        lastingPart(session),
        lastingPart(expected),
        'session',
        cause && 'Afterwards, ',
      )
    )
      throw new AccountOutOfSync();
    this.session = { ...this.session, sessionLimits: session.sessionLimits };
  }
}

/** Without what changes as time passes. */
function lastingPart(session: ServerSession): object {
  return {
    ...session,
    waitMs: undefined,
    sitting: undefined,
    sessionLimits: withoutTimes(session.sessionLimits),
  };
}

function withoutTimes(limits: SessionLimits | undefined): object | undefined {
  return limits && { minutes: limits.minutes, loss: limits.loss, lost: limits.lost };
}

/** No more than it takes to finish a round, so that a server with other faults can still be left tidy. */
const UnfinishedSchema = v.object({
  revision: v.number(),
  round: v.nullable(v.object({ actions: v.array(v.string()) })),
});

/** An offer to each box, and each of its hands to stand. The round may be another table's. */
const MAX_STEPS = MAX_BOXES * (1 + MAX_SPLIT_HANDS);

/** Declines and stands until no round is open. */
export async function finishOpenRound(client: Client): Promise<void> {
  for (let step = 0; step <= MAX_STEPS; step++) {
    const answer = await client.send(SESSION);
    if (answer.status !== 200) {
      throw new CheckStopped(
        `POST /v1/session answers ${codeOrStatus(answer)}. Check the URL and the token.`,
      );
    }
    if (!v.is(UnfinishedSchema, answer.json) || !answer.json.round) return;
    const { revision, round } = answer.json;
    const action = round.actions.includes('decline') ? 'decline' : 'stand';
    await client.send(commandRequest({ id: crypto.randomUUID(), revision, type: 'act', action }));
  }
  throw new CheckStopped('A round is still open: declining and standing do not finish it.');
}
