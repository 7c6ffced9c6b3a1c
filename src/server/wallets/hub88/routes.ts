import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { gameCodeOf, listingOf, tableForCasino, tablesOfHub88, titlesOf } from '../../../config/hub88.ts';
import { anyObject, checkJson, lenientObject, mustBe, type Checked } from '../../../validation/check.ts';
import { NO_SUCH_PAGE, PAGE_POLICY, roundPage } from '../../backoffice/round-page.tsx';
import { findRoundId, loadRoundDetail } from '../../backoffice/rounds.ts';
import type { ServerContext } from '../../context.ts';
import { LinkSchema, NameSchema, tableForLaunch, WalletTokenSchema } from '../../launch.ts';
import { issueToken } from '../../play/tokens.ts';
import { addressCalled, bytesOf, keepBodiesAsBytes, MAX_BODY_BYTES, withQuery } from '../signed-calls.ts';
import { hasValidSignature, RoundLinkSigner, SIGNATURE_HEADER, type Hub88Keys } from './signature.ts';
import { walletTokenFor } from './wallet.ts';

const FUN_CURRENCY = 'XXX';

const IdSchema = v.pipe(
  v.union([v.pipe(v.number(), v.safeInteger()), NameSchema], mustBe('a whole number or a name')),
  v.transform(String),
);

// A link that the page would not follow is no reason to keep a player out.
const link = v.fallback(v.optional(LinkSchema), undefined);

const GameUrlSchema = lenientObject({
  game_code: v.string(mustBe('a code from /game/list')),
  operator_id: IdSchema,
  // The first release ignored these two, so one that cannot be read counts as left out.
  sub_partner_id: v.fallback(v.optional(IdSchema), undefined),
  country: v.fallback(v.optional(v.pipe(v.string(), v.trim(), v.toUpperCase())), undefined),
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
  operator_id: v.nullish(IdSchema),
  user: v.nullish(NameSchema),
  round: id,
  transaction_uuid: id,
});

/** A fault is answered with 400 unless it names another status. */
type RouteResult =
  { readonly value: object } | { readonly faults: readonly string[]; readonly status?: number };

/** The game's side of Hub88's Supplier API. Register it in a scope of its own. */
export function hub88Routes(app: FastifyInstance, context: ServerContext, keys: Hub88Keys): void {
  const links = new RoundLinkSigner(keys.ours, context.now);
  const ownAddress = (request: FastifyRequest): string =>
    (context.config.hub88.publicUrl ?? addressCalled(request, 'hub88.publicUrl')).replace(/\/*$/, '/');
  const pageAddress = (request: FastifyRequest): string =>
    context.config.hub88.pageUrl ?? ownAddress(request);

  keepBodiesAsBytes(app);
  app.setErrorHandler(handleError);

  function signedRoute<Schema extends v.GenericSchema>(
    route: string,
    schema: Schema,
    work: (asked: v.InferOutput<Schema>, request: FastifyRequest) => RouteResult | Promise<RouteResult>,
  ): void {
    app.post(route, { bodyLimit: MAX_BODY_BYTES }, async (request, reply) => {
      const body = bytesOf(request);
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
    return 'faults' in launched ? launched : urlReply(pageAddress(request), launched.value);
  });

  signedRoute('/game/list', anyObject, (_asked, request) => {
    const page = pageAddress(request);
    return { value: titlesOf(context.config).map((title) => listingOf(context.config.hub88, title, page)) };
  });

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
  const { config } = context;
  const { operator_id: operator, user: player, game_code: gameCode, token, currency, lang } = asked;
  const { sub_partner_id: subPartner, country } = asked;
  const links = { lobbyUrl: asked.lobby_url, depositUrl: asked.deposit_url };
  const titles = titlesOf(config);
  const title = titles.find((offered) => gameCodeOf(offered) === gameCode);
  if (!title) {
    const codes = titles.map((offered) => `"${gameCodeOf(offered)}"`).join(' or ');
    return { faults: [`game_code must be ${codes}.`] };
  }
  const casino = { operatorId: operator, subPartnerId: subPartner, country };
  const chosen = tableForCasino(config, casino, title);
  if ('faults' in chosen) {
    context.log.warn({ ...casino, gameCode, reason: chosen.faults[0] }, 'refused a launch');
    return chosen;
  }
  const table = chosen.value;
  if (currency === FUN_CURRENCY) {
    // A page on a CDN may know the default table by no name.
    const isNamed = table !== config.defaultTable || tablesOfHub88(config.hub88).includes(table);
    return { value: { mode: 'fun', table: isNamed ? table : undefined, lang, ...links } };
  }
  if (!player || !token) {
    return {
      faults: [`user and token are needed, unless currency is "${FUN_CURRENCY}", which plays for fun.`],
    };
  }
  const place = tableForLaunch(config, { table, currency });
  if ('faults' in place) return place;
  const { decimals } = place.value.table.currency;
  const walletToken = walletTokenFor({ token, currency, decimals, gameCode });
  const admission = { ...place.value, player, operator, subPartner, walletToken, ...links };
  return { value: { mode: 'real', token: await issueToken(context, admission), lang } };
}

function urlReply(base: string, parameters: Record<string, string | undefined>): RouteResult {
  return { value: { url: withQuery(base, parameters) } };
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
