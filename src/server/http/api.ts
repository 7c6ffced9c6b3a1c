import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { refuse } from '../../engine/refusal.ts';
import { check, mustBe } from '../../protocol/check.ts';
import { SeededCommandSchema } from '../../protocol/commands.ts';
import { SessionRequestSchema } from '../../protocol/replies.ts';
import type { House } from '../house.ts';
import { carryOut } from '../play/commands.ts';
import { historyOf } from '../play/history.ts';
import { openSession } from '../play/session.ts';
import { seatOf, type Seat } from '../play/tokens.ts';
import { bearerOf } from './bearer.ts';
import { answer, bodyOf, invalid } from './refusals.ts';

const cursor = mustBe('the "next" of an earlier page');
const HistoryQuerySchema = v.object({
  cursor: v.optional(v.pipe(v.string(cursor), v.regex(/^\d{0,15}$/, cursor)), ''),
});

/** The routes that need a token. Register them in a scope of their own. */
export function playerRoutes(app: FastifyInstance, house: House): void {
  app.decorateRequest('seat', null);
  const seat = (request: FastifyRequest): Seat => request.getDecorator<Seat>('seat');

  // Before the body is read, since a bad token is refused ahead of bad input.
  app.addHook('onRequest', async (request, reply) => {
    const token = bearerOf(request);
    const found =
      token === undefined
        ? refuse('unauthorized', 'Send the token in the header "Authorization: Bearer TOKEN".')
        : await seatOf(house, token);
    if ('error' in found) return answer(reply.header('www-authenticate', 'Bearer'), found);
    request.setDecorator('seat', found);
    return undefined;
  });

  app.post('/v1/session', async (request, reply) => {
    const body = bodyOf(request, SessionRequestSchema);
    return answer(
      reply,
      'faults' in body ? invalid(body) : await openSession(house, seat(request), body.value),
    );
  });

  app.post('/v1/commands', async (request, reply) => {
    const command = bodyOf(request, SeededCommandSchema);
    return answer(
      reply,
      'faults' in command ? invalid(command) : await carryOut(house, seat(request), command.value),
    );
  });

  app.get('/v1/history', async (request, reply) => {
    const query = check(HistoryQuerySchema, request.query);
    if ('faults' in query) return answer(reply, invalid(query));
    const before = query.value.cursor === '' ? undefined : Number(query.value.cursor);
    return answer(reply, await historyOf(house.database, seat(request).accountId, before));
  });
}
