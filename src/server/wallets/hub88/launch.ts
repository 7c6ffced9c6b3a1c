import * as v from 'valibot';
import { lenientObject, mustBe, type Checked } from '../../../validation/check.ts';
import type { ServerContext } from '../../context.ts';
import { LinkSchema, NameSchema, placeFor, WalletTokenSchema } from '../../launch.ts';
import { issueToken } from '../../play/tokens.ts';
import { GAME_CODE, walletTokenFor } from './wallet.ts';

const FUN_CURRENCY = 'XXX';

export const OperatorSchema = v.pipe(
  v.union([v.pipe(v.number(), v.safeInteger()), NameSchema], mustBe('a whole number or a name')),
  v.transform(String),
);

// A link that the page would not follow is no reason to keep a player out.
const link = v.fallback(v.optional(LinkSchema), undefined);

export const GameUrlSchema = lenientObject({
  game_code: v.literal(GAME_CODE, mustBe(`"${GAME_CODE}"`)),
  operator_id: OperatorSchema,
  currency: v.string(mustBe('a code, such as "EUR"')),
  user: v.nullish(v.union([v.literal(''), NameSchema], 'must be text of up to 255 characters')),
  token: v.nullish(v.union([v.literal(''), WalletTokenSchema], 'must be text of up to 2048 characters')),
  lang: v.fallback(v.optional(v.pipe(v.string(), v.regex(/^[\w-]{2,20}$/))), undefined),
  lobby_url: link,
  deposit_url: link,
});

/** The page's launch parameters. It asks the wallet nothing: the session is not valid there until this has answered. */
export async function launch(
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
  const place = placeFor(context.config, { table, currency });
  if ('faults' in place) return place;
  const walletToken = walletTokenFor({ token, currency, decimals: place.value.table.currency.decimals });
  const admission = { ...place.value, player, operator, walletToken, ...links };
  return { value: { mode: 'real', token: await issueToken(context, admission), lang } };
}
