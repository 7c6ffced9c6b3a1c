// All that the players' port serves: the site, the game's API, and the launches by operators and by Hub88.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Config } from '../config/page.ts';
import { refuse } from '../engine/errors.ts';
import type { Metrics } from './backoffice/metrics.ts';
import { pageConfig } from './config.ts';
import { recordRequests } from './http/app.ts';
import { sendReply } from './http/replies.ts';
import { announceDemo, bearerToken, demoRoutes, limitRates, playerRoutes } from './http/routes.ts';
import type { Operators } from './operators.ts';
import { isKnownToken, operatorOfToken } from './play/tokens.ts';
import type { Site } from './site/files.ts';
import { siteRoutes } from './site/routes.ts';
import { launchRoute } from './wallets/http/launch-route.ts';
import { hub88Routes } from './wallets/hub88/routes.ts';
import type { Hub88Keys } from './wallets/hub88/signature.ts';

interface Options {
  readonly operators: Operators;
  readonly metrics: Metrics;
  readonly site: Site;
  /** The `config.json` for a page with no operator's token. */
  readonly publicConfig: () => Config;
  readonly demo: boolean;
  readonly hub88Keys: Hub88Keys | undefined;
}

export async function publicRoutes(app: FastifyInstance, options: Options): Promise<void> {
  const { operators, metrics, site, publicConfig, demo, hub88Keys } = options;
  const context = operators.main;

  /** Only a configured id, since it becomes a label and the key of a counter. */
  function operatorOf(request: FastifyRequest): string | undefined {
    const launching = (request.params as { id?: string } | undefined)?.id;
    const id = launching ?? operatorOfToken(bearerToken(request) ?? '');
    return id !== undefined && operators.named(id) ? id : undefined;
  }
  recordRequests(app, metrics, operatorOf);

  if (demo) announceDemo(app);
  siteRoutes(app, site, {
    publicConfig,
    async configOfToken(token) {
      const own = operators.contextOfToken(token);
      return own?.operator !== undefined && (await isKnownToken(own, token))
        ? pageConfig(own.config, demo)
        : undefined;
    },
  });
  app.get('/healthz', async (_request, reply) =>
    sendReply(
      reply,
      (await context.heartbeat.canCommit())
        ? { status: 'ok' }
        : refuse('unavailable', 'The database is not committing.'),
    ),
  );
  await app.register(async (limited) => {
    await limitRates(limited, () => context.config.limits, operatorOf);
    if (demo) demoRoutes(limited, context);
    await limited.register((players, _options, done) => {
      playerRoutes(players, operators.contextOfToken);
      done();
    });
  });
  // Outside the rate limits, since every launch comes from one address.
  await app.register((launches, _options, done) => {
    launchRoute(launches, operators.named);
    done();
  });
  if (hub88Keys) {
    await app.register((aggregator, _options, done) => {
      hub88Routes(aggregator, context, hub88Keys);
      done();
    });
  }
}
