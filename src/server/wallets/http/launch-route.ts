import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { refuse } from '../../../engine/errors.ts';
import type { ErrorReply } from '../../../protocol/errors.ts';
import { isSigned, type Secrets } from '../../../protocol/signature.ts';
import { checkJson, mustBe, strictObject } from '../../../validation/check.ts';
import type { ServerContext } from '../../context.ts';
import { invalidInput, sendReply } from '../../http/replies.ts';
import { LinkSchema, NameSchema, tableForLaunch, WalletTokenSchema } from '../../launch.ts';
import { issueToken } from '../../play/tokens.ts';
import { addressCalled, bytesOf, keepBodiesAsBytes, MAX_BODY_BYTES, withQuery } from '../signed-calls.ts';

export interface LaunchingOperator {
  readonly context: ServerContext;
  readonly secrets: Secrets;
  /** The first is the default. */
  readonly tables: readonly string[];
  /** Where browsers reach the game, if not at the address that the launch called. */
  readonly pageUrl?: string | undefined;
}

const language = mustBe('a language code, such as "ro" or "pt-BR"');

// Many languages write null for a field that is left out.
export const LaunchCallSchema = strictObject({
  type: v.literal('launch', mustBe('"launch"')),
  player: NameSchema,
  currency: v.string(mustBe('a code, such as "EUR"')),
  table: v.nullish(v.string(mustBe("a table's name"))),
  walletToken: v.nullish(WalletTokenSchema),
  lang: v.nullish(v.pipe(v.string(language), v.regex(/^[\w-]{2,20}$/, language))),
  lobbyUrl: v.nullish(LinkSchema),
  depositUrl: v.nullish(LinkSchema),
});

export const LaunchedSchema = v.object({ url: v.string(), token: v.string() });

/** The same for an operator that does not exist, so that a stranger cannot learn which do. */
const UNSIGNED = refuse(
  'unauthorized',
  "This body is not signed with this operator's secret, or its webhook-timestamp is over five minutes from now.",
);

/** Register it in a scope of its own. `operatorNamed` is asked at each call, so a reload takes effect at once. */
export function launchRoute(
  app: FastifyInstance,
  operatorNamed: (id: string) => LaunchingOperator | undefined,
): void {
  keepBodiesAsBytes(app);
  app.post<{ Params: { id: string } }>(
    '/v1/operators/:id/launch',
    { bodyLimit: MAX_BODY_BYTES },
    async (request, reply) => {
      const { id } = request.params;
      const operator = operatorNamed(id);
      const isGenuine = operator && isSigned(operator.secrets, bytesOf(request), request.headers);
      return sendReply(reply, isGenuine ? await launch(id, operator, request) : UNSIGNED);
    },
  );
}

/** It asks the wallet nothing, so an operator may store the player's session after the answer. */
async function launch(
  id: string,
  { context, tables, pageUrl }: LaunchingOperator,
  request: FastifyRequest,
): Promise<v.InferOutput<typeof LaunchedSchema> | ErrorReply> {
  const asked = checkJson(LaunchCallSchema, bytesOf(request).toString());
  if ('faults' in asked) return invalidInput(asked);
  const { player, currency, walletToken, lang, lobbyUrl, depositUrl } = asked.value;
  const table = asked.value.table ?? tables[0] ?? '';
  if (!tables.includes(table))
    return refuse('invalid-input', `table must be one of this operator's: ${tables.join(', ')}.`);
  const place = tableForLaunch(context.config, { table, currency });
  if ('faults' in place) return invalidInput(place);
  const token = await issueToken(context, {
    ...place.value,
    operator: id,
    player,
    walletToken: walletToken ?? undefined,
    lobbyUrl: lobbyUrl ?? undefined,
    depositUrl: depositUrl ?? undefined,
  });
  const page = pageUrl ?? addressCalled(request, `operators.${id}.pageUrl`);
  return { url: withQuery(page, { mode: 'real', token, lang }), token };
}
