import rateLimit, { normalizeIP } from '@fastify/rate-limit';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { refuse } from '../../engine/errors.ts';
import { SeededCommandSchema } from '../../protocol/commands.ts';
import type { ErrorReply } from '../../protocol/errors.ts';
import { PENDING_HEADER, SessionRequestSchema } from '../../protocol/replies.ts';
import { check, mustBe, type Checked } from '../../validation/check.ts';
import type { ServerConfig } from '../config.ts';
import type { ServerContext } from '../context.ts';
import { demoBalance, DemoPlayerSchema, depositDemoMoney, DepositSchema, createDemoPlayer } from '../demo.ts';
import { pendingReturn } from '../money/payments.ts';
import { executeCommand } from '../play/command.ts';
import { loadHistory } from '../play/history.ts';
import { openSession } from '../play/session.ts';
import { continueSitting } from '../play/sitting.ts';
import { authenticate, hashToken, UNKNOWN_TOKEN, type Authenticated } from '../play/tokens.ts';
import type { Committed } from '../store/accounts.ts';
import { handleError, invalidInput, parseBody, sendReply } from './replies.ts';

const MAX_RATE_COUNTERS = 100_000;

const cursor = mustBe('the "next" of an earlier page');
const HistoryQuerySchema = v.object({
  cursor: v.optional(v.pipe(v.string(cursor), v.regex(/^\d{0,15}$/, cursor)), ''),
});

/** Nothing for a token that names an operator whom this server does not have. */
export type ContextOfToken = (token: string) => ServerContext | undefined;

interface Player extends Authenticated {
  readonly context: ServerContext;
}

/** The routes that need a token. Register them in a scope of their own. */
export function playerRoutes(app: FastifyInstance, contextOf: ContextOfToken): void {
  app.post('/v1/session', async (request, reply) => {
    const input = parseBody(request, SessionRequestSchema);
    const player = await playerOf(contextOf, request);
    return respond(reply, player, input, ({ context, session, snapshot }, asked) =>
      openSession(context, session, snapshot, asked),
    );
  });

  app.post('/v1/commands', async (request, reply) => {
    const input = parseBody(request, SeededCommandSchema);
    const player = await playerOf(contextOf, request, 'value' in input ? input.value.id : null);
    return respond(reply, player, input, ({ context, session, snapshot }, command) =>
      executeCommand(context, session, snapshot, command, () => request.socket.destroyed),
    );
  });

  app.get('/v1/history', async (request, reply) => {
    const input = check(HistoryQuerySchema, request.query);
    const player = await playerOf(contextOf, request);
    return respond(reply, player, input, async ({ context, session, snapshot }, query) => {
      await continueSitting(context, session, snapshot, {});
      const before = query.cursor === '' ? undefined : Number(query.cursor);
      return { snapshot, result: await loadHistory(context.database, snapshot.account.id, before) };
    });
  });

  // A body that cannot be read reaches no route, and a bad token is refused ahead of that too.
  app.setErrorHandler(async (error: FastifyError, request, reply) => {
    const player = (error.statusCode ?? 500) < 500 ? await playerOf(contextOf, request) : undefined;
    if (player && 'error' in player) refuseToken(reply, player);
    else handleError(error, request, reply);
    return reply;
  });
}

async function playerOf(
  contextOf: ContextOfToken,
  request: FastifyRequest,
  commandId: string | null = null,
): Promise<Player | ErrorReply> {
  const token = bearerToken(request);
  if (token === undefined)
    return refuse('unauthorized', 'Send the token in the header "Authorization: Bearer TOKEN".');
  const context = contextOf(token);
  if (!context) return UNKNOWN_TOKEN;
  const found = await authenticate(context, token, commandId);
  return 'error' in found ? found : { ...found, context };
}

export function bearerToken({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

/** Refuses a bad token, then bad input, and otherwise sends what `handle` gives. */
async function respond<Input>(
  reply: FastifyReply,
  player: Player | ErrorReply,
  input: Checked<Input>,
  handle: (player: Player, input: Input) => Promise<Committed<object>>,
): Promise<FastifyReply> {
  if ('error' in player) return refuseToken(reply, player);
  const { result, snapshot } =
    'faults' in input ? { ...player, result: invalidInput(input) } : await handle(player, input.value);
  const pending = pendingReturn(snapshot);
  if (pending > 0) reply.header(PENDING_HEADER, pending);
  return sendReply(reply, result);
}

function refuseToken(reply: FastifyReply, refusal: ErrorReply): FastifyReply {
  return sendReply(reply.header('www-authenticate', 'Bearer'), refusal);
}

/** Tells the lobby that there is demo money, which it could otherwise learn only from a request that fails. */
export function announceDemo(app: FastifyInstance): void {
  app.addHook('onRequest', ({ url }, reply, done) => {
    if (url === '/config.json') reply.header('x-demo-money', 'true');
    done();
  });
}

export function demoRoutes(app: FastifyInstance, context: ServerContext): void {
  app.post('/demo/players', async (request, reply) => {
    const asked = parseBody(request, DemoPlayerSchema);
    const created = 'faults' in asked ? asked : await createDemoPlayer(context, asked.value);
    return sendReply(reply, 'faults' in created ? invalidInput(created) : created.value);
  });

  app.post('/demo/balance', async (request, reply) => {
    const asked = parseBody(request, DemoPlayerSchema);
    const found = 'faults' in asked ? asked : await demoBalance(context, asked.value);
    return sendReply(reply, 'faults' in found ? invalidInput(found) : found.value);
  });

  app.post('/demo/deposits', async (request, reply) => {
    const asked = parseBody(request, DepositSchema);
    const made = 'faults' in asked ? asked : await depositDemoMoney(context, asked.value);
    return sendReply(reply, 'faults' in made ? invalidInput(made) : made.value);
  });
}

/**
 * Counts by token, so that players behind one address do not slow each other, and by address, since tokens can be made up.
 * Each operator's players have their own count at an address.
 */
export async function limitRates(
  app: FastifyInstance,
  limits: () => ServerConfig['limits'],
  operatorOf: (request: FastifyRequest) => string | undefined,
): Promise<void> {
  await app.register(rateLimit, { global: false });
  const window = { timeWindow: () => limits().windowSeconds * 1000, cache: MAX_RATE_COUNTERS };
  const byAddress = app.createRateLimit({
    ...window,
    max: () => limits().requestsPerAddress,
    keyGenerator: (request) => `${operatorOf(request) ?? ''} ${normalizeIP(request.ip)}`,
  });
  const byToken = app.createRateLimit({
    ...window,
    max: () => limits().requestsPerToken,
    keyGenerator: (request) => hashToken(bearerToken(request) ?? ''),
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
