// The back office's own HTTP server: the console's pages and their API. It shares no route with the players' server.
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import mime from 'mime';
import type { ServerConfig } from '../config.ts';
import type { ServerContext } from '../context.ts';
import { gracefulClose, keepBodiesAsText, REQUEST_TIMEOUTS } from '../http/app.ts';
import type { Site } from '../site/files.ts';
import type { Database } from '../store/schema.ts';
import { createAccess, type Caller } from './access.ts';
import { Refusal, sendError } from './errors.ts';
import { SignInBody } from './input.ts';
import { inputOf, ROUTES, SIGN_IN, signedIn } from './routes.ts';

export const BUILT_CONSOLE = fileURLToPath(new URL('../../../console', import.meta.url));

const BODY_BYTES = 8192;

const HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'cache-control': 'no-store',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

export interface ConsoleParts extends Pick<ServerContext, 'now'> {
  readonly database: Database;
  /** With every wallet's tables. */
  readonly config: () => ServerConfig;
  readonly pages: Site;
  /** Whether the demo's keys are accepted. */
  readonly demo: boolean;
  readonly version: string;
  readonly log: FastifyBaseLogger;
}

export interface ConsoleApp {
  readonly app: FastifyInstance;
  /** Lets the running requests finish. */
  readonly close: () => Promise<void>;
}

export async function createConsole(parts: ConsoleParts): Promise<ConsoleApp> {
  const { trustedProxies, limits } = parts.config();
  const app: FastifyInstance = Fastify({
    ...REQUEST_TIMEOUTS,
    loggerInstance: parts.log,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: BODY_BYTES,
    keepAliveTimeout: limits.keepAliveSeconds * 1000,
    trustProxy: trustedProxies.length > 0 && trustedProxies,
    exposeHeadRoutes: false,
    frameworkErrors: (error, request, reply) => sendError(error, request, reply.headers(HEADERS)),
  });
  const close = gracefulClose(app);
  keepBodiesAsText(app);
  app.setErrorHandler(sendError).setNotFoundHandler(() => {
    throw new Refusal('not-found', 'There is no such route or file.');
  });
  app.addHook('onRequest', (_request, reply, done) => {
    reply.headers(HEADERS);
    done();
  });
  await addApi(app, parts);
  addPages(app, parts.pages);
  return { app, close };
}

async function addApi(app: FastifyInstance, parts: ConsoleParts): Promise<void> {
  const { database, config, demo, version } = parts;
  const access = await createAccess(app, parts, demo);
  app.decorateRequest('caller');

  app.route({
    ...methodAndUrl(SIGN_IN),
    handler: async (request, reply) =>
      signedIn(await access.signIn(request, reply, inputOf(request, SignInBody).key), reply, version),
  });

  for (const [name, { roles, answer }] of Object.entries(ROUTES)) {
    app.route({
      ...methodAndUrl(name),
      // Before the body is read, so that a stranger learns nothing from it.
      async onRequest(request) {
        const caller = await access.identify(request);
        request.setDecorator('caller', caller);
        const { role } = caller.member;
        if (!roles.includes(role))
          throw new Refusal('forbidden', `This needs the role ${roles.join(' or ')}, and yours is ${role}.`);
      },
      preHandler(request, reply, done) {
        // A browser never sends a key by itself, so only a cookie can be misused by another site.
        if (request.method === 'GET' || !request.getDecorator<Caller>('caller').session) done();
        else app.csrfProtection(request, reply, done);
      },
      handler(request, reply) {
        const caller = request.getDecorator<Caller>('caller');
        const { id = '' } = request.params as { id?: string };
        const who = { caller, actor: caller.actor, scope: caller.member.scope };
        return answer({ ...who, request, reply, access, id, database, config: config(), version });
      },
    });
  }

  // By its route and never the address asked for, which may hold a player's name.
  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const { log, method, routeOptions } = request;
    const staff = request.getDecorator<Caller | undefined>('caller')?.member.name;
    log.info(
      { method, route: routeOptions.url, status, ms: Math.round(elapsedTime), staff },
      'staff request',
    );
    done();
  });
}

function methodAndUrl(name: string): { method: string; url: string } {
  const [method = '', url = ''] = name.split(' ');
  return { method, url };
}

/** They hold no data, so they need no key. */
function addPages(app: FastifyInstance, pages: Site): void {
  for (const [name, content] of pages) {
    const type = mime.getType(extname(name)) ?? 'application/octet-stream';
    const headers = {
      'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
      // The build puts a hash of the content in the name of everything under assets/.
      ...(name.startsWith('assets/') && { 'cache-control': 'private, max-age=31536000, immutable' }),
    };
    app.route({
      method: ['GET', 'HEAD'],
      url: name === 'index.html' ? '/' : `/${name}`,
      handler: (_request, reply) => reply.headers(headers).send(content),
    });
  }
}
