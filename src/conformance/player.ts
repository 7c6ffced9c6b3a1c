import { at } from '../engine/errors.ts';
import type { Action } from '../engine/rules.ts';
import { cost } from '../engine/stakes.ts';
import type { RoundView } from '../engine/view.ts';
import type { SeededCommand } from '../protocol/commands.ts';
import { ServerReplySchema } from '../protocol/replies.ts';
import type { Account, Move, PlayedRound, Turn } from './account.ts';
import { checkRefusalsInPlay } from './bad-requests.ts';
import { betsOfDeal } from './bets.ts';
import { codeOrStatus, codeOf, commandRequest, expectCode } from './client.ts';
import { AccountOutOfSync } from './findings.ts';
import { checkOpenRoundIsUnlisted } from './history.ts';
import type { Exchange } from './http.ts';

const MAX_TURNS = 300;
/** Enough to reach back to the deal before, where a round's commitment first shows. */
const ANSWERS_KEPT = 200;

export const CONCURRENT_COMMANDS = 5;

/** The ways in which a command reaches a server. Each must leave it carried out once. */
const DELIVERIES = [sendAlone, sendCopies, sendCompeting] as const;

/** Plays to meet as many situations as it can, not to win. */
export class Player {
  readonly #timesChosen = new Map<Action, number>();
  readonly #sent = { deal: 0, act: 0 };

  async playRound(account: Account, clientSeed: string): Promise<PlayedRound> {
    const { client, session: before } = account;
    const answersBefore = client.transcript.slice(-ANSWERS_KEPT);
    const opening = betsOfDeal(before, this.#sent.deal);
    const turns = [
      await this.#turn(account, { ...account.envelope(), type: 'deal', ...opening, clientSeed }),
    ];
    for (let round = account.session.round; round; round = account.session.round) {
      const action = this.#choose(round, account.session.balance);
      if (!action || turns.length > MAX_TURNS) {
        at(turns, turns.length - 1).answer.breach('round', 'The round cannot be played to an end.');
        throw new AccountOutOfSync();
      }
      turns.push(await this.#turn(account, { ...account.envelope(), type: 'act', action }));
    }
    return { before, answersBefore, ...opening, clientSeed, turns, last: at(turns, turns.length - 1) };
  }

  async #turn(account: Account, command: SeededCommand): Promise<Turn> {
    const { client, session: before } = account;
    const start = client.transcript.length;
    const deliver = at(DELIVERIES, this.#sent[command.type]++ % DELIVERIES.length);
    const move = await deliver(account, command);
    if (deliver === DELIVERIES[0]) await checkRepeat(account, move);
    const { round } = account.session;
    if (round && command.type === 'deal') await checkOpenRoundIsUnlisted(client, before.commitment);
    if (round && !client.findings.met.has(`refusals in ${round.phase}`))
      await checkRefusalsInPlay(account, round, move);
    return { ...move, answers: client.transcript.slice(start) };
  }

  /** The action chosen least so far, so a rare one is taken whenever it is offered. */
  #choose(round: RoundView, balance: number): Action | undefined {
    if (round.active === null || round.active >= round.hands.length) return undefined;
    const { box } = at(round.hands, round.active);
    const isSplit = round.hands.filter((hand) => hand.box === box).length > 1;
    // A resplit is rarer than any action.
    const times = (action: Action): number =>
      action === 'split' && isSplit ? -1 : (this.#timesChosen.get(action) ?? 0);
    const [action] = round.actions
      .filter((allowed) => cost(round, allowed) <= balance)
      .reverse()
      .sort((a, b) => times(a) - times(b));
    if (action) this.#timesChosen.set(action, (this.#timesChosen.get(action) ?? 0) + 1);
    return action;
  }
}

async function sendAlone(account: Account, command: SeededCommand): Promise<Move> {
  const move = account.follow(command, await account.client.send(commandRequest(command)));
  await account.confirm('session');
  return move;
}

async function sendCopies(account: Account, command: SeededCommand): Promise<Move> {
  const { client } = account;
  const answers = await client.sendAtOnce(
    Array.from({ length: CONCURRENT_COMMANDS }, () => commandRequest(command)),
  );
  const first = answers.find(({ status }) => status === 200) ?? at(answers, 0);
  const others = answers.filter((answer) => answer !== first);
  const move = account.follow(command, first);
  for (const answer of others)
    expectFirstAnswer(account, move, answer, `Among ${CONCURRENT_COMMANDS} copies at once, `);
  client.findings.met.add(`copies of ${command.type}`);
  await account.confirm('repeat', first);
  return move;
}

/** As from several tabs: the same move on the same revision, under different ids. */
async function sendCompeting(account: Account, command: SeededCommand): Promise<Move> {
  const { client } = account;
  const rivals = Array.from({ length: CONCURRENT_COMMANDS }, () => ({ ...command, id: crypto.randomUUID() }));
  const answers = await client.sendAtOnce(rivals.map(commandRequest));
  client.findings.met.add(`rivals of ${command.type}`);
  const carriedOut = answers.filter((answer) => answer.status === 200 && !codeOf(answer));
  if (carriedOut.length !== 1) {
    const message = `Of ${CONCURRENT_COMMANDS} commands at once on one revision, ${carriedOut.length} were carried out.`;
    (carriedOut[1] ?? at(answers, 0)).breach('revision', message);
    throw new AccountOutOfSync();
  }
  const winner = at(carriedOut, 0);
  for (const answer of answers.filter((other) => other !== winner))
    expectCode('refusal', answer, 'stale-revision', 'A command that lost its revision to another');
  const move = account.follow(at(rivals, answers.indexOf(winner)), winner);
  await account.confirm('revision', winner);
  return move;
}

/** As after a lost reply, perhaps when other commands have been carried out since. */
export async function checkRepeat(account: Account, move: Move): Promise<void> {
  const answer = await account.client.send(move.answer.request);
  expectFirstAnswer(account, move, answer, 'Sent again, ');
  await account.confirm('repeat', answer);
}

function expectFirstAnswer({ client }: Account, { reply }: Move, answer: Exchange, context: string): void {
  if (answer.status === 200)
    answer.compare('repeat', client.read(ServerReplySchema, answer), reply, 'reply', context);
  else answer.breach('repeat', `${context}a command that was carried out got ${codeOrStatus(answer)}.`);
}
