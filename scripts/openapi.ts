import { toJsonSchemaDefs, type JsonSchema, type OverrideActionContext } from '@valibot/to-json-schema';
import type { RegexAction } from 'valibot';
import { RulesSchema } from '../src/config/rules.ts';
import { DEFAULT_RULES, fullRules } from '../src/engine/rules.ts';
import { SeededCommandSchema } from '../src/protocol/commands.ts';
import { ERROR_CODES, ErrorReplySchema, STATUS_OF, type ErrorCode } from '../src/protocol/errors.ts';
import { FinishedRoundSchema, HistorySchema } from '../src/protocol/history.ts';
import { ActionSchema, BetsSchema, CardSchema, ProofSchema, SideBetsSchema } from '../src/protocol/record.ts';
import {
  PENDING_HEADER,
  RoundViewSchema,
  ServerReplySchema,
  ServerSessionSchema,
  SessionRequestSchema,
} from '../src/protocol/replies.ts';
import {
  REFUSED_STATUS,
  WalletBalanceSchema,
  WalletCallSchema,
  WalletRefusalSchema,
} from '../src/protocol/wallet.ts';
import { LaunchCallSchema, LaunchedSchema } from '../src/server/wallets/http/launch-route.ts';
import { amount, webAddress } from '../src/validation/check.ts';

const SCHEMAS = {
  SessionRequest: SessionRequestSchema,
  Session: ServerSessionSchema,
  Command: SeededCommandSchema,
  Reply: ServerReplySchema,
  History: HistorySchema,
  Refusal: ErrorReplySchema,
  Table: ServerSessionSchema.entries.table,
  Round: ServerReplySchema.entries.round,
  RoundView: RoundViewSchema,
  Event: ServerReplySchema.entries.events.item,
  FinishedRound: FinishedRoundSchema,
  Proof: ProofSchema,
  Rules: RulesSchema,
  Bets: BetsSchema,
  SideBets: SideBetsSchema,
  Action: ActionSchema,
  Card: CardSchema,
  Amount: amount,
  Launch: LaunchCallSchema,
  Launched: LaunchedSchema,
  WalletCall: WalletCallSchema,
  WalletBalance: WalletBalanceSchema,
  WalletRefusal: WalletRefusalSchema,
};

const SIGNATURE_HEADERS = Object.entries({
  'webhook-id': 'New for each request. A transaction is known by the `id` in its body.',
  'webhook-timestamp': 'Seconds since 1970, within five minutes of now.',
}).map(([name, description]) => ({
  name,
  in: 'header',
  required: true,
  description,
  schema: { type: 'string' },
}));

const SECURITY_SCHEMES = {
  token: { type: 'http', scheme: 'bearer' },
  signature: {
    type: 'apiKey',
    in: 'header',
    name: 'webhook-signature',
    description:
      "Standard Webhooks, with the operator's secret. It may hold several signatures, with spaces between.",
  },
};

const ON_ANY_ROUTE = [
  'rate-limited',
  'unauthorized',
  'session-expired',
  'invalid-input',
  'unavailable',
] as const;

/** The protocol as OpenAPI. Every body in it comes from the schema that checks that body. */
export function openApi(): object {
  return {
    openapi: '3.1.0',
    info: {
      title: 'blackjack-table protocol',
      version: '1',
      description:
        'Made by `npm run openapi`. protocol.md and http-wallet.md, beside this file, say what a schema cannot.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    security: [{ token: [] }],
    paths: {
      '/v1/session': {
        post: {
          operationId: 'openSession',
          summary: 'Where the player stands, with the unfinished round if there is one',
          requestBody: { required: true, content: json('SessionRequest') },
          responses: responses('Session', ON_ANY_ROUTE),
        },
      },
      '/v1/commands': {
        post: {
          operationId: 'sendCommand',
          summary: 'Deal a round or act in it, once for each id',
          requestBody: { required: true, content: json('Command') },
          responses: responses('Reply', ERROR_CODES),
        },
      },
      '/v1/history': {
        get: {
          operationId: 'readHistory',
          summary: 'Finished rounds, newest first',
          parameters: [
            {
              name: 'cursor',
              in: 'query',
              description: 'The `next` of the page before. Absent or empty for the first page.',
              schema: { type: 'string' },
            },
          ],
          responses: responses('History', ON_ANY_ROUTE),
        },
      },
      '/v1/operators/{operator}/launch': {
        post: {
          operationId: 'launchPlayer',
          summary: "The game's address for a player whom the operator has authenticated",
          security: [{ signature: [] }],
          parameters: [
            { name: 'operator', in: 'path', required: true, schema: { type: 'string' } },
            ...SIGNATURE_HEADERS,
          ],
          requestBody: { required: true, content: json('Launch') },
          responses: {
            200: { description: 'Launched', content: json('Launched') },
            ...refusals(['unauthorized', 'invalid-input', 'unavailable']),
          },
        },
      },
      '/healthz': {
        get: {
          operationId: 'checkHealth',
          summary: 'Whether the server can serve',
          security: [],
          responses: { 200: { description: 'It can' }, default: { description: 'It cannot' } },
        },
      },
    },
    webhooks: {
      wallet: {
        post: {
          operationId: 'callWallet',
          summary: "What the server sends to an operator's `walletUrl`. Amounts are minor units",
          security: [{ signature: [] }],
          parameters: SIGNATURE_HEADERS,
          requestBody: { required: true, content: json('WalletCall') },
          responses: {
            200: {
              description: 'Done, now or before, with the balance after it',
              content: json('WalletBalance'),
            },
            [REFUSED_STATUS]: { description: 'Refused, and no money moved', content: json('WalletRefusal') },
            default: {
              description: 'The result is unknown: a debit is rolled back, and a payment is sent again',
            },
          },
        },
      },
    },
    components: { securitySchemes: SECURITY_SCHEMES, schemas: jsonSchemas() },
  };
}

function responses(success: keyof typeof SCHEMAS, codes: readonly ErrorCode[]): object {
  const description = 'What rounds have returned and the wallet has not yet accepted. Absent if nothing.';
  const headers = { [PENDING_HEADER]: { description, schema: { $ref: referenceTo('Amount') } } };
  return { 200: { description: success, headers, content: json(success) }, ...refusals(codes) };
}

function refusals(codes: readonly ErrorCode[]): object {
  return Object.fromEntries(
    codes.map((code) => {
      const description = codes.filter((other) => STATUS_OF[other] === STATUS_OF[code]).join(', ');
      return [STATUS_OF[code], { description, content: json('Refusal') }];
    }),
  );
}

function json(name: keyof typeof SCHEMAS): object {
  return { 'application/json': { schema: { $ref: referenceTo(name) } } };
}

function referenceTo(name: string): string {
  return `#/components/schemas/${name}`;
}

function jsonSchemas(): object {
  const schemas = toJsonSchemaDefs(SCHEMAS, {
    target: 'draft-2020-12',
    // Passes over the guard that stands before each object to turn lists away.
    typeMode: 'output',
    overrideRef: ({ referenceId }) => referenceTo(referenceId),
    overrideAction,
    // These tidy a value, or hold rules against each other. protocol.md says so.
    ignoreActions: ['trim', 'transform', 'check'],
  });
  for (const [name, usual] of Object.entries(fullRules(DEFAULT_RULES)))
    Object.assign(schemas.Rules.properties?.[name] ?? {}, { default: usual });
  return schemas;
}

function overrideAction({ valibotAction, jsonSchema }: OverrideActionContext): JsonSchema | undefined {
  // The converter cannot read a predicate. This one asks for a bet on at least one box.
  if (valibotAction === BetsSchema.pipe[1])
    return { ...jsonSchema, contains: { type: 'integer', minimum: 1 } };
  // A pattern cannot ignore case, so the published one asks for the lower case.
  if (valibotAction === webAddress.pipe[1])
    return { ...jsonSchema, pattern: webAddress.pipe[1].requirement.source };
  // Nor can it use Unicode's classes of characters, as those of names do. Their lengths are kept.
  const pattern =
    valibotAction.type === 'regex' && (valibotAction as RegexAction<string, undefined>).requirement;
  if (!pattern || !pattern.unicode) return undefined;
  return { type: 'string', minLength: 1, maxLength: Number(/\{1,(\d+)\}/.exec(pattern.source)?.[1]) };
}
