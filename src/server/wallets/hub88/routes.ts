import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type * as v from 'valibot';
import { anyObject, checkJson } from '../../../validation/check.ts';
import type { ServerContext } from '../../context.ts';
import { detailOf } from '../../backoffice/round-detail.ts';
import { NO_SUCH_PAGE, PAGE_POLICY, roundPage } from '../../backoffice/round-page.ts';
import { GameUrlSchema, launch } from './launch.ts';
import { findRound, GameRoundSchema, RoundPasses } from './round-link.ts';
import { isSigned, SIGNATURE_HEADER, type Keys } from './signature.ts';
import { GAME_CODE } from './wallet.ts';

const BODY_BYTES = 65_536;

const LISTING = {
  game_code: GAME_CODE,
  name: 'Blackjack',
  product: 'blackjack-table',
  category: 'Blackjack',
  enabled: true,
  platforms: ['GPL_DESKTOP', 'GPL_MOBILE'],
  blocked_countries: [],
  freebet_support: false,
};

type Outcome = { readonly value: object } | { readonly faults: readonly string[]; readonly status?: number };

/** The game's side of Hub88's Supplier API. Register it in a scope of its own. */
export function hub88Routes(app: FastifyInstance, context: ServerContext, keys: Keys): void {
  const { publicUrl, pageUrl, listing } = context.config.hub88;
  const passes = new RoundPasses(keys.ours, context.now);
  const ownAddress = ({ protocol, host }: FastifyRequest): string =>
    (publicUrl ?? `${protocol}://${host}`).replace(/\/*$/, '/');

  // The signature is over the bytes as they came, which decoding could change.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  app.setErrorHandler(answerError);

  function signed<Schema extends v.GenericSchema>(
    route: string,
    schema: Schema,
    work: (asked: v.InferOutput<Schema>, request: FastifyRequest) => Outcome | Promise<Outcome>,
  ): void {
    app.post(route, { bodyLimit: BODY_BYTES }, async (request, reply) => {
      const body = Buffer.isBuffer(request.body) ? request.body : Buffer.of();
      if (!isSigned(body, request.headers[SIGNATURE_HEADER], keys.theirs)) {
        return send(reply, {
          status: 401,
          faults: ['X-Hub88-Signature is missing, or is not of this body.'],
        });
      }
      const asked = checkJson(schema, body.toString());
      return send(reply, 'faults' in asked ? asked : await work(asked.value, request));
    });
  }

  signed('/game/url', GameUrlSchema, async (asked, request) => {
    const launched = await launch(context, asked);
    return 'faults' in launched ? launched : addressOf(pageUrl ?? ownAddress(request), launched.value);
  });

  signed('/game/list', anyObject, () => ({ value: [{ ...LISTING, ...listing, game_code: GAME_CODE }] }));

  signed('/game/round', GameRoundSchema, async (asked, request) => {
    const found = await findRound(context, asked);
    if ('faults' in found) return found;
    return found.value === undefined
      ? { status: 404, faults: ['This operator and user have no such round.'] }
      : addressOf(`${ownAddress(request)}round`, { pass: passes.issue(found.value) });
  });

  app.get<{ Querystring: { pass?: unknown } }>('/round', async (request, reply) => {
    const roundId = passes.read(request.query.pass);
    return reply
      .code(roundId === undefined ? 404 : 200)
      .headers({ 'cache-control': 'no-store', 'content-security-policy': PAGE_POLICY })
      .type('text/html; charset=utf-8')
      .send(roundId === undefined ? NO_SUCH_PAGE : roundPage(await detailOf(context, roundId)));
  });
}

function addressOf(base: string, parameters: Record<string, string | undefined>): Outcome {
  const given = Object.entries(parameters).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return { value: { url: `${base}?${new URLSearchParams(given).toString()}` } };
}

function send(reply: FastifyReply, outcome: Outcome): FastifyReply {
  reply.header('cache-control', 'no-store');
  if ('value' in outcome) return reply.send(outcome.value);
  return reply.code(outcome.status ?? 400).send({ error: outcome.faults.join(' ') });
}

function answerError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  if ((error.statusCode ?? 500) < 500) {
    send(reply, { faults: [`The request is malformed (${error.code}).`] });
    return;
  }
  request.log.error({ err: error }, 'a request failed');
  send(reply, { status: 503, faults: ['The server cannot answer now. Send the same request again.'] });
}
