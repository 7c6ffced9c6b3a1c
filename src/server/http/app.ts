import cors from '@fastify/cors';
import Fastify, { LogController, type FastifyInstance, type FastifyRequest } from 'fastify';
import { PENDING_HEADER } from '../../protocol/replies.ts';
import type { ServerConfig } from '../config.ts';
import type { Metrics } from '../backoffice/metrics.ts';
import { handleClientError, handleError, handleNotFound } from './replies.ts';

export interface LogStream {
  write(line: string): unknown;
}

const REQUEST_TIMEOUT_MS = 10_000;
export const REQUEST_TIMEOUTS = {
  requestTimeout: REQUEST_TIMEOUT_MS,
  http: { headersTimeout: REQUEST_TIMEOUT_MS, connectionsCheckingInterval: 1000 },
};
const PREFLIGHT_MAX_AGE_SECONDS = 7200;

/** Fastify with all that every route shares, and no routes. */
export async function createApp(config: ServerConfig, stream: LogStream): Promise<FastifyInstance> {
  const app = Fastify({
    logger: { stream, serializers: { err: errorForLog } },
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: config.limits.bodyBytes,
    keepAliveTimeout: config.limits.keepAliveSeconds * 1000,
    ...REQUEST_TIMEOUTS,
    trustProxy: config.trustedProxies.length > 0 && config.trustedProxies,
    return503OnClosing: false,
    frameworkErrors: handleError,
    clientErrorHandler: handleClientError,
  });
  app.setErrorHandler(handleError).setNotFoundHandler(handleNotFound);
  keepBodiesAsText(app);

  app.addHook('onRequest', (_request, reply, done) => {
    reply.headers({ 'referrer-policy': 'no-referrer', 'x-content-type-options': 'nosniff' });
    done();
  });
  // Any origin will do: there are no cookies, and a sandboxed frame has no origin to name.
  await app.register(cors, {
    origin: '*',
    methods: ['GET', 'POST'],
    allowedHeaders: ['authorization', 'content-type'],
    exposedHeaders: ['retry-after', PENDING_HEADER],
    maxAge: PREFLIGHT_MAX_AGE_SECONDS,
    strictPreflight: false,
  });
  return app;
}

/** Until a route checks them against its schema. */
export function keepBodiesAsText(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) => done(null, body));
}

/** Logs and times each request, by its route and never the address asked for, which may hold a token. */
export function recordRequests(
  app: FastifyInstance,
  metrics: Metrics,
  operatorOf: (request: FastifyRequest) => string | undefined,
): void {
  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const { log, method, routeOptions } = request;
    const operator = operatorOf(request);
    log.info({ method, route: routeOptions.url, status, ms: Math.round(elapsedTime), operator }, 'request');
    const { url = 'none' } = routeOptions;
    // Files have new names at every build, and each would be a series of its own.
    metrics.countRequest(operator, url.includes('.') ? 'file' : url, status, elapsedTime / 1000);
    done();
  });
}

/** The drivers attach a failed query's values to its error, and a secret may be among them. */
function errorForLog(error: Error & { code?: string }): {
  type: string;
  message: string;
  stack: string;
  code?: string;
} {
  return { type: error.name, code: error.code, message: error.message, stack: error.stack ?? '' };
}

/**
 * Gives a `close` that lets the running handlers finish, even those whose caller has gone, and then cuts
 * every connection: by itself Fastify would wait for a browser to let go. Call it before adding routes.
 */
export function gracefulClose(app: FastifyInstance): () => Promise<void> {
  const inFlight = new Set<Promise<unknown>>();
  app.addHook('onRoute', (route) => {
    const { handler } = route;
    route.handler = function (request, reply) {
      const result = handler.call(this, request, reply);
      const work: Promise<unknown> = Promise.allSettled([result]).then(() => inFlight.delete(work));
      inFlight.add(work);
      return result;
    };
  });
  app.addHook('onSend', (_request, reply, _payload, done) => {
    if (!app.server.listening) reply.header('connection', 'close');
    done();
  });

  return async () => {
    app.server.close();
    while (inFlight.size > 0) await Promise.all(inFlight);
    app.server.closeAllConnections();
    await app.close();
  };
}
