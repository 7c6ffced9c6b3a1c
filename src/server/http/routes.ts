import rateLimit from '@fastify/rate-limit';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { refuse } from '../../engine/errors.ts';
import { SeededCommandSchema } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { PENDING_HEADER, SessionRequestSchema } from '../../protocol/replies.ts';
import { check, mustBe, type Checked } from '../../validation/check.ts';
import type { ServerConfig } from '../config.ts';
import type { ServerContext } from '../context.ts';
import { DemoPlayerSchema, depositDemoMoney, DepositSchema, mintDemoPlayer } from '../demo.ts';
import { carryOut } from '../play/commands.ts';
import { historyOf } from '../play/history.ts';
import { pendingAt } from '../play/owed.ts';
import { openSession } from '../play/session.ts';
import { hashOf, seatOf, type Seat } from '../play/tokens.ts';
import { handleError, invalidInput, parseBody, sendReply } from './replies.ts';

const MAX_RATE_COUNTERS = 100_000;

const cursor = mustBe('the "next" of an earlier page');
const HistoryQuerySchema = v.object({
  cursor: v.optional(v.pipe(v.string(cursor), v.regex(/^\d{0,15}$/, cursor)), ''),
});

/** The routes that need a token. Register them in a scope of their own. */
export function playerRoutes(app: FastifyInstance, context: ServerContext): void {
  app.post('/v1/session', async (request, reply) => {
    const input = parseBody(request, SessionRequestSchema);
    const session = await authenticate(context, request);
    return respond(reply, session, input, (player, asked) => openSession(context, player, asked));
  });

  app.post('/v1/commands', async (request, reply) => {
    const input = parseBody(request, SeededCommandSchema);
    const session = await authenticate(context, request, 'value' in input ? input.value.id : null);
    return respond(reply, session, input, (player, command) => carryOut(context, player, command));
  });

  app.get('/v1/history', async (request, reply) => {
    const input = check(HistoryQuerySchema, request.query);
    const session = await authenticate(context, request);
    return respond(reply, session, input, (player, query) =>
      historyOf(context.database, player.accountId, query.cursor === '' ? undefined : Number(query.cursor)),
    );
  });

  // A body that cannot be read reaches no route, and a bad token is refused ahead of that too.
  app.setErrorHandler(async (error: FastifyError, request, reply) => {
    const session = (error.statusCode ?? 500) < 500 ? await authenticate(context, request) : undefined;
    if (session && 'error' in session) refuseToken(reply, session);
    else handleError(error, request, reply);
    return reply;
  });
}

async function authenticate(
  context: ServerContext,
  request: FastifyRequest,
  commandId: string | null = null,
): Promise<Seat | ErrorReply> {
  const token = bearerToken(request);
  return token === undefined
    ? refuse('unauthorized', 'Send the token in the header "Authorization: Bearer TOKEN".')
    : seatOf(context, token, commandId);
}

function bearerToken({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

/** Refuses a bad token, then bad input, and otherwise sends what `handle` gives. */
async function respond<Input>(
  reply: FastifyReply,
  session: Seat | ErrorReply,
  input: Checked<Input>,
  handle: (session: Seat, input: Input) => Promise<object>,
): Promise<FastifyReply> {
  if ('error' in session) return refuseToken(reply, session);
  const body = 'faults' in input ? invalidInput(input) : await handle(session, input.value);
  const pending = pendingAt(session.desk);
  if (pending > 0) reply.header(PENDING_HEADER, pending);
  return sendReply(reply, body);
}

function refuseToken(reply: FastifyReply, refusal: ErrorReply): FastifyReply {
  return sendReply(reply.header('www-authenticate', 'Bearer'), refusal);
}

export function demoRoutes(app: FastifyInstance, context: ServerContext): void {
  app.post('/demo/players', async (request, reply) => {
    const asked = parseBody(request, DemoPlayerSchema);
    const minted = 'faults' in asked ? asked : await mintDemoPlayer(context, asked.value);
    return sendReply(reply, 'faults' in minted ? invalidInput(minted) : minted.value);
  });

  app.post('/demo/deposits', async (request, reply) => {
    const asked = parseBody(request, DepositSchema);
    const made = 'faults' in asked ? asked : await depositDemoMoney(context, asked.value);
    return sendReply(reply, 'faults' in made ? invalidInput(made) : made.value);
  });
}

/** Counts by token, so that players behind one address do not slow each other, and by address, since tokens can be made up. */
export async function limitRates(app: FastifyInstance, limits: ServerConfig['limits']): Promise<void> {
  await app.register(rateLimit, { global: false });
  const window = { timeWindow: limits.windowSeconds * 1000, cache: MAX_RATE_COUNTERS };
  const byAddress = app.createRateLimit({ ...window, max: limits.requestsPerAddress });
  const byToken = app.createRateLimit({
    ...window,
    max: limits.requestsPerToken,
    keyGenerator: (request) => hashOf(bearerToken(request) ?? ''),
  });

  app.addHook('onRequest', async (request, reply) => {
    for (const count of bearerToken(request) === undefined ? [byAddress] : [byToken, byAddress]) {
      const counted = await count(request);
      if (counted.isAllowed || !counted.isExceeded) continue;
      const wait = Math.max(counted.ttlInSeconds, 1);
      reply.header('retry-after', wait);
      return sendReply(reply, refuse('rate-limited', `Too many requests. Send this one again in ${wait} s.`));
    }
    return undefined;
  });
}
