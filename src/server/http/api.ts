import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { refuse } from '../../engine/errors.ts';
import { check, mustBe, type Checked } from '../../validation/check.ts';
import { SeededCommandSchema } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { PENDING_HEADER, SessionRequestSchema } from '../../protocol/replies.ts';
import type { ServerContext } from '../context.ts';
import { carryOut } from '../play/commands.ts';
import { historyOf } from '../play/history.ts';
import { pendingAt } from '../play/owed.ts';
import { openSession } from '../play/session.ts';
import { seatOf, type Seat } from '../play/tokens.ts';
import { bearerOf } from './bearer.ts';
import { answer, answerError, bodyOf, invalid } from './refusals.ts';

const cursor = mustBe('the "next" of an earlier page');
const HistoryQuerySchema = v.object({
  cursor: v.optional(v.pipe(v.string(cursor), v.regex(/^\d{0,15}$/, cursor)), ''),
});

/** The routes that need a token. Register them in a scope of their own. */
export function playerRoutes(app: FastifyInstance, context: ServerContext): void {
  async function seatFor(
    request: FastifyRequest,
    commandId: string | null = null,
  ): Promise<Seat | ErrorReply> {
    const token = bearerOf(request);
    return token === undefined
      ? refuse('unauthorized', 'Send the token in the header "Authorization: Bearer TOKEN".')
      : seatOf(context, token, commandId);
  }

  app.post('/v1/session', async (request, reply) =>
    serve(reply, await seatFor(request), bodyOf(request, SessionRequestSchema), (seat, asked) =>
      openSession(context, seat, asked),
    ),
  );

  app.post('/v1/commands', async (request, reply) => {
    const command = bodyOf(request, SeededCommandSchema);
    const found = await seatFor(request, 'value' in command ? command.value.id : null);
    return serve(reply, found, command, (seat, value) => carryOut(context, seat, value));
  });

  app.get('/v1/history', async (request, reply) =>
    serve(reply, await seatFor(request), check(HistoryQuerySchema, request.query), (seat, query) =>
      historyOf(context.database, seat.accountId, query.cursor === '' ? undefined : Number(query.cursor)),
    ),
  );

  // A body that cannot be read reaches no route, and a bad token is refused ahead of that too.
  app.setErrorHandler(async (error: FastifyError, request, reply) => {
    const found = (error.statusCode ?? 500) < 500 ? await seatFor(request) : undefined;
    if (found && 'error' in found) shutOut(reply, found);
    else answerError(error, request, reply);
    return reply;
  });
}

async function serve<Input>(
  reply: FastifyReply,
  seat: Seat | ErrorReply,
  input: Checked<Input>,
  work: (seat: Seat, input: Input) => Promise<object>,
): Promise<FastifyReply> {
  if ('error' in seat) return shutOut(reply, seat);
  const body = 'faults' in input ? invalid(input) : await work(seat, input.value);
  const pending = pendingAt(seat.desk);
  if (pending > 0) reply.header(PENDING_HEADER, pending);
  return answer(reply, body);
}

function shutOut(reply: FastifyReply, refusal: ErrorReply): FastifyReply {
  return answer(reply.header('www-authenticate', 'Bearer'), refusal);
}
