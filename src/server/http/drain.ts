import type { FastifyInstance } from 'fastify';

/**
 * Gives a `close` that lets the handlers at work finish, even those whose caller has gone, and then cuts
 * every connection: by itself Fastify would wait for a browser to let go. Call it before adding routes.
 */
export function drainOnClose(app: FastifyInstance): () => Promise<void> {
  const atWork = new Set<Promise<unknown>>();
  app.addHook('onRoute', (route) => {
    const { handler } = route;
    route.handler = function (request, reply) {
      const result = handler.call(this, request, reply);
      const work: Promise<unknown> = Promise.allSettled([result]).then(() => atWork.delete(work));
      atWork.add(work);
      return result;
    };
  });
  app.addHook('onSend', (_request, reply, _payload, done) => {
    if (!app.server.listening) reply.header('connection', 'close');
    done();
  });

  return async () => {
    app.server.close();
    while (atWork.size > 0) await Promise.all(atWork);
    app.server.closeAllConnections();
    await app.close();
  };
}
