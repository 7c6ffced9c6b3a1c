import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance } from 'fastify';
import { refuse } from '../../engine/errors.ts';
import type { ServerConfig } from '../config.ts';
import { hashOf } from '../play/tokens.ts';
import { bearerOf } from './bearer.ts';
import { answer } from './refusals.ts';

const COUNTERS_KEPT = 100_000;

/** Counts by token, so that players behind one address do not slow each other, and by address, since tokens can be made up. */
export async function limitRates(app: FastifyInstance, limits: ServerConfig['limits']): Promise<void> {
  await app.register(rateLimit, { global: false });
  const window = { timeWindow: limits.windowSeconds * 1000, cache: COUNTERS_KEPT };
  const byAddress = app.createRateLimit({ ...window, max: limits.requestsPerAddress });
  const byToken = app.createRateLimit({
    ...window,
    max: limits.requestsPerToken,
    keyGenerator: (request) => hashOf(bearerOf(request) ?? ''),
  });

  app.addHook('onRequest', async (request, reply) => {
    for (const count of bearerOf(request) === undefined ? [byAddress] : [byToken, byAddress]) {
      const counted = await count(request);
      if (counted.isAllowed || !counted.isExceeded) continue;
      const wait = Math.max(counted.ttlInSeconds, 1);
      reply.header('retry-after', wait);
      return answer(reply, refuse('rate-limited', `Too many requests. Send this one again in ${wait} s.`));
    }
    return undefined;
  });
}
