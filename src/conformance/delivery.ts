import { at } from '../engine/errors.ts';
import type { SeededCommand } from '../protocol/commands.ts';
import { difference } from '../validation/difference.ts';
import { ServerReplySchema } from '../protocol/replies.ts';
import type { Account, Move } from './account.ts';
import { answerIn, codeOf, commandRequest } from './client.ts';
import { LostTrack } from './findings.ts';
import type { Exchange } from './wire.ts';

export const AT_ONCE = 5;

/** The ways in which a command reaches a server. Each must leave it carried out once. */
export const DELIVERIES = [alone, copiesAtOnce, rivalsAtOnce] as const;

async function alone(account: Account, command: SeededCommand): Promise<Move> {
  const move = account.follow(command, await account.client.send(commandRequest(command)));
  await account.confirm('session');
  return move;
}

async function copiesAtOnce(account: Account, command: SeededCommand): Promise<Move> {
  const { client } = account;
  const answers = await client.sendAtOnce(Array.from({ length: AT_ONCE }, () => commandRequest(command)));
  const first = answers.find(({ status }) => status === 200) ?? at(answers, 0);
  const others = answers.filter((answer) => answer !== first);
  const move = account.follow(command, first);
  for (const answer of others) expectFirstAnswer(account, move, answer, `Among ${AT_ONCE} copies at once, `);
  client.findings.met.add(`copies of ${command.type}`);
  await account.confirm('repeat', first);
  return move;
}

/** As from several tabs: the same move on the same revision, under different ids. */
async function rivalsAtOnce(account: Account, command: SeededCommand): Promise<Move> {
  const { client } = account;
  const rivals = Array.from({ length: AT_ONCE }, () => ({ ...command, id: crypto.randomUUID() }));
  const answers = await client.sendAtOnce(rivals.map(commandRequest));
  client.findings.met.add(`rivals of ${command.type}`);
  const carriedOut = answers.filter((answer) => answer.status === 200 && !codeOf(answer));
  if (carriedOut.length !== 1) {
    const message = `Of ${AT_ONCE} commands at once on one revision, ${carriedOut.length} were carried out.`;
    client.findings.breach('revision', carriedOut[1] ?? at(answers, 0), message);
    throw new LostTrack();
  }
  const winner = at(carriedOut, 0);
  for (const answer of answers.filter((other) => other !== winner && codeOf(other) !== 'stale-revision')) {
    const message = `A command that lost its revision to another got ${answerIn(answer)}, and should get stale-revision.`;
    client.findings.breach('refusal', answer, message);
  }
  const move = account.follow(at(rivals, answers.indexOf(winner)), winner);
  await account.confirm('revision', winner);
  return move;
}

/** As after a lost reply, perhaps when other commands have been carried out since. */
export async function repeat(account: Account, move: Move): Promise<void> {
  const answer = await account.client.send(move.answer.request);
  expectFirstAnswer(account, move, answer, 'Sent again, ');
  await account.confirm('repeat', answer);
}

function expectFirstAnswer({ client }: Account, { reply }: Move, answer: Exchange, context: string): void {
  const found =
    answer.status === 200
      ? difference(client.read(ServerReplySchema, answer), reply, 'reply')
      : `a command that was carried out got ${answerIn(answer)}`;
  client.findings.differs('repeat', answer, found, context);
}
