import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { anyObject, checkJson, lenientObject, mustBe, type Checked } from '../../../validation/check.ts';
import { NO_SUCH_PAGE, PAGE_POLICY, roundPage } from '../../backoffice/round-page.tsx';
import { findRoundId, loadRoundDetail } from '../../backoffice/rounds.ts';
import type { ServerContext } from '../../context.ts';
import { LinkSchema, NameSchema, tableForLaunch, WalletTokenSchema } from '../../launch.ts';
import { issueToken } from '../../play/tokens.ts';
import { hasValidSignature, RoundLinkSigner, SIGNATURE_HEADER, type Hub88Keys } from './signature.ts';
import { GAME_CODE, walletTokenFor } from './wallet.ts';

const MAX_BODY_BYTES = 65_536;
const FUN_CURRENCY = 'XXX';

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

const OperatorSchema = v.pipe(
  v.union([v.pipe(v.number(), v.safeInteger()), NameSchema], mustBe('a whole number or a name')),
  v.transform(String),
);

// A link that the page would not follow is no reason to keep a player out.
const link = v.fallback(v.optional(LinkSchema), undefined);

const GameUrlSchema = lenientObject({
  game_code: v.literal(GAME_CODE, mustBe(`"${GAME_CODE}"`)),
  operator_id: OperatorSchema,
  currency: v.string(mustBe('a code, such as "EUR"')),
  user: v.nullish(v.union([v.literal(''), NameSchema], 'must be text of up to 255 characters')),
  token: v.nullish(v.union([v.literal(''), WalletTokenSchema], 'must be text of up to 2048 characters')),
  lang: v.fallback(v.optional(v.pipe(v.string(), v.regex(/^[\w-]{2,20}$/))), undefined),
  lobby_url: link,
  deposit_url: link,
});

const uuid = mustBe('a UUID that this game sent to the wallet');
const id = v.nullish(v.pipe(v.string(uuid), v.uuid(uuid)));

const GameRoundSchema = lenientObject({
  operator_id: v.nullish(OperatorSchema),
  user: v.nullish(NameSchema),
  round: id,
  transaction_uuid: id,
});

/** A fault is answered with 400 unless it names another status. */
type RouteResult =
  { readonly value: object } | { readonly faults: readonly string[]; readonly status?: number };

/** The game's side of Hub88's Supplier API. Register it in a scope of its own. */
export function hub88Routes(app: FastifyInstance, context: ServerContext, keys: Hub88Keys): void {
  const { publicUrl, pageUrl, listing } = context.config.hub88;
  const links = new RoundLinkSigner(keys.ours, context.now);
  const ownAddress = ({ protocol, host }: FastifyRequest): string =>
    (publicUrl ?? `${protocol}://${host}`).replace(/\/*$/, '/');

  // The signature is over the bytes as they came, which decoding could change.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  app.setErrorHandler(handleError);

  function signedRoute<Schema extends v.GenericSchema>(
    route: string,
    schema: Schema,
    work: (asked: v.InferOutput<Schema>, request: FastifyRequest) => RouteResult | Promise<RouteResult>,
  ): void {
    app.post(route, { bodyLimit: MAX_BODY_BYTES }, async (request, reply) => {
      const body = Buffer.isBuffer(request.body) ? request.body : Buffer.of();
      if (!hasValidSignature(body, request.headers[SIGNATURE_HEADER], keys.theirs)) {
        return send(reply, {
          status: 401,
          faults: ['X-Hub88-Signature is missing, or is not of this body.'],
        });
      }
      const asked = checkJson(schema, body.toString());
      return send(reply, 'faults' in asked ? asked : await work(asked.value, request));
    });
  }

  signedRoute('/game/url', GameUrlSchema, async (asked, request) => {
    const launched = await launch(context, asked);
    return 'faults' in launched ? launched : urlReply(pageUrl ?? ownAddress(request), launched.value);
  });

  signedRoute('/game/list', anyObject, () => ({ value: [{ ...LISTING, ...listing, game_code: GAME_CODE }] }));

  signedRoute('/game/round', GameRoundSchema, async (asked, request) => {
    const { operator_id: operator, user: player, round, transaction_uuid: transaction } = asked;
    if (!round && !transaction) return { faults: ['Give round or transaction_uuid.'] };
    const roundId = await findRoundId(context, { operator, player, round, transaction });
    return roundId === undefined
      ? { status: 404, faults: ['This operator and user have no such round.'] }
      : urlReply(`${ownAddress(request)}round`, { pass: links.sign(roundId) });
  });

  app.get<{ Querystring: { pass?: unknown } }>('/round', async (request, reply) => {
    const roundId = links.verify(request.query.pass);
    return reply
      .code(roundId === undefined ? 404 : 200)
      .headers({ 'cache-control': 'no-store', 'content-security-policy': PAGE_POLICY })
      .type('text/html; charset=utf-8')
      .send(roundId === undefined ? NO_SUCH_PAGE : roundPage(await loadRoundDetail(context, roundId)));
  });
}

/** The page's launch parameters. It asks the wallet nothing: the session is not valid there until this has answered. */
async function launch(
  context: ServerContext,
  asked: v.InferOutput<typeof GameUrlSchema>,
): Promise<Checked<Record<string, string | undefined>>> {
  const { operator_id: operator, user: player, token, currency, lang } = asked;
  const links = { lobbyUrl: asked.lobby_url, depositUrl: asked.deposit_url };
  const { operators } = context.config.hub88;
  const table = Object.hasOwn(operators, operator) ? operators[operator] : undefined;
  if (currency === FUN_CURRENCY) return { value: { mode: 'fun', table, lang, ...links } };
  if (!player || !token) {
    return {
      faults: [`user and token are needed, unless currency is "${FUN_CURRENCY}", which plays for fun.`],
    };
  }
  const place = tableForLaunch(context.config, { table, currency });
  if ('faults' in place) return place;
  const walletToken = walletTokenFor({ token, currency, decimals: place.value.table.currency.decimals });
  const admission = { ...place.value, player, operator, walletToken, ...links };
  return { value: { mode: 'real', token: await issueToken(context, admission), lang } };
}

function urlReply(base: string, parameters: Record<string, string | undefined>): RouteResult {
  const given = Object.entries(parameters).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return { value: { url: `${base}?${new URLSearchParams(given).toString()}` } };
}

function send(reply: FastifyReply, result: RouteResult): FastifyReply {
  reply.header('cache-control', 'no-store');
  if ('value' in result) return reply.send(result.value);
  return reply.code(result.status ?? 400).send({ error: result.faults.join(' ') });
}

function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  if ((error.statusCode ?? 500) < 500) {
    send(reply, { faults: [`The request is malformed (${error.code}).`] });
    return;
  }
  request.log.error({ err: error }, 'a request failed');
  send(reply, { status: 503, faults: ['The server cannot answer now. Send the same request again.'] });
}
