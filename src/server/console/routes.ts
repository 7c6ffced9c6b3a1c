// Every route of the API, with the roles that may call it. Each hands the caller's scope to the function that does the work.
import { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type * as v from 'valibot';
import { check, type Checked } from '../../validation/check.ts';
import { listOperators, narrowScope, type OperatorScope } from '../backoffice/accounts.ts';
import { readAudit, type Actor } from '../backoffice/audit.ts';
import { closeTable, listTables, openTable } from '../backoffice/closures.ts';
import { download } from '../backoffice/downloads.ts';
import { listOwed, retryPayment, settleByHand } from '../backoffice/owed.ts';
import { periodOf } from '../backoffice/period.ts';
import { blockPlayer, endSessions, findPlayers, unblockPlayer } from '../backoffice/players.ts';
import { financeReport } from '../backoffice/report.ts';
import { roundReport } from '../backoffice/round-report.ts';
import { searchRounds } from '../backoffice/search.ts';
import { ROLES } from '../backoffice/staff.ts';
import { playOutByStaff, voidByStaff } from '../backoffice/void.ts';
import type { ServerConfig } from '../config.ts';
import { parseBody } from '../http/replies.ts';
import { InvalidInput } from '../operator-error.ts';
import type { Database } from '../store/schema.ts';
import type { Access, Caller } from './access.ts';
import type { PeriodQuery, Role, Routes, SignedIn, TableBody, TableList } from './api.ts';
import * as input from './input.ts';

export const SIGN_IN = 'POST /api/session';

const SUPPORT: readonly Role[] = ['support', 'admin'];
const FINANCE: readonly Role[] = ['finance', 'admin'];
const ADMIN: readonly Role[] = ['admin'];

export interface Call {
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
  readonly access: Access;
  readonly caller: Caller;
  readonly actor: Actor;
  /** Whose accounts the caller may see. */
  readonly scope: OperatorScope | undefined;
  /** The `:id` of the address. */
  readonly id: string;
  readonly database: Database;
  /** With every wallet's tables. */
  readonly config: ServerConfig;
  readonly version: string;
}

interface Route<Answer> {
  readonly roles: readonly Role[];
  readonly answer: (call: Call) => Promise<Answer>;
}

type Answer<Name extends keyof Routes> = Routes[Name]['answer'] extends string
  ? Readable
  : Routes[Name]['answer'];

export const ROUTES: { readonly [Name in Exclude<keyof Routes, typeof SIGN_IN>]: Route<Answer<Name>> } = {
  'GET /api/session': route(ROLES, input.NoInput, ({ caller, reply, version }) =>
    Promise.resolve(signedIn(caller, reply, version)),
  ),
  'DELETE /api/session': route(ROLES, input.NoInput, ({ access, request, reply, caller }) =>
    access.signOut(request, reply, caller).then(done),
  ),
  'GET /api/operators': route(ROLES, input.NoInput, async ({ database, scope }) => ({
    operators: await listOperators(database, scope),
  })),

  'GET /api/rounds': route(SUPPORT, input.RoundsQuery, ({ database, scope }, query) =>
    searchRounds(database, scope, query),
  ),
  'GET /api/rounds/:id': route(SUPPORT, input.NoInput, ({ database, scope, id }) =>
    roundReport(database, scope, id),
  ),
  'GET /api/players': route(SUPPORT, input.PlayersQuery, ({ database, scope }, query) =>
    findPlayers(database, scope, query),
  ),
  'POST /api/players/end-sessions': route(SUPPORT, input.PlayerBody, ({ database, scope, actor }, body) =>
    endSessions(database, scope, body, actor),
  ),
  'POST /api/players/block': route(SUPPORT, input.PlayerBody, ({ database, scope, actor }, body) =>
    blockPlayer(database, scope, body, actor),
  ),
  'POST /api/players/unblock': route(SUPPORT, input.PlayerBody, ({ database, scope, actor }, body) =>
    unblockPlayer(database, scope, body, actor),
  ),

  'GET /api/report': route(FINANCE, input.ReportQuery, ({ database, scope }, query) =>
    financeReport(database, scope, query),
  ),
  'GET /api/downloads/rounds.csv': route(FINANCE, input.PeriodQuery, downloadOf('rounds')),
  'GET /api/downloads/transactions.csv': route(FINANCE, input.PeriodQuery, downloadOf('transactions')),
  'GET /api/owed': route(FINANCE, input.OwedQuery, ({ database, scope }, query) =>
    listOwed(database, scope, query),
  ),

  'POST /api/rounds/:id/void': route(ADMIN, input.VoidBody, ({ database, scope, id, actor }, body) =>
    voidByStaff(database, scope, id, body, actor),
  ),
  'POST /api/rounds/:id/play-out': route(ADMIN, input.ReasonBody, ({ database, scope, id, actor }, body) =>
    playOutByStaff(database, scope, id, body, actor),
  ),
  'POST /api/payments/:id/retry': route(ADMIN, input.ReasonBody, ({ database, scope, id, actor }, body) =>
    retryPayment(database, scope, id, body, actor).then(done),
  ),
  'POST /api/payments/:id/settle': route(ADMIN, input.ReasonBody, ({ database, scope, id, actor }, body) =>
    settleByHand(database, scope, id, body, actor).then(done),
  ),
  'GET /api/tables': route(ADMIN, input.OperatorQuery, ({ database, scope, config }, query) =>
    listTables(database, scope, query, config),
  ),
  'POST /api/tables/close': route(ADMIN, input.CloseBody, changeTable(closeTable)),
  'POST /api/tables/open': route(ADMIN, input.OpenBody, changeTable(openTable)),
  'GET /api/audit': route(ADMIN, input.AuditQuery, async ({ database, scope }, query) => {
    const operator = await narrowScope(database, scope, query.operator);
    const { from, to } = periodOf(query, operator?.timeZone ?? 'UTC');
    return readAudit(database, { ...query, operator, from, to });
  }),
};

function route<Input, Result>(
  roles: readonly Role[],
  schema: v.GenericSchema<unknown, Input>,
  answer: (call: Call, asked: Input) => Promise<Result>,
): Route<Result> {
  return { roles, answer: (call) => answer(call, inputOf(call.request, schema)) };
}

/** A GET's query, in which an empty field counts as none, or any other request's body. */
export function inputOf<Input>(request: FastifyRequest, schema: v.GenericSchema<unknown, Input>): Input {
  const fields = Object.entries(request.query as object).filter(([, value]) => value !== '');
  if (request.method === 'GET') return orRefuse(check(schema, Object.fromEntries(fields)));
  // Ignored, `?operator=north` would close a table for everyone.
  if (fields.length > 0) throw new InvalidInput('Send the fields in the JSON body, and none in the address.');
  return orRefuse(parseBody(request, schema));
}

function orRefuse<Value>(checked: Checked<Value>): Value {
  if ('faults' in checked) throw new InvalidInput(checked.faults.join(' '));
  return checked.value;
}

export function signedIn({ member, session }: Caller, reply: FastifyReply, version: string): SignedIn {
  const { name, role, scope, demo } = member;
  return {
    staff: {
      name,
      role,
      operator: scope && !demo ? scope.id : null,
      timeZone: scope?.timeZone ?? 'UTC',
      demo,
    },
    csrfToken: session ? reply.generateCsrf() : null,
    expiresAt: session?.expiresAt.toISOString() ?? null,
    version,
  };
}

function downloadOf(what: 'rounds' | 'transactions'): (call: Call, query: PeriodQuery) => Promise<Readable> {
  return async ({ database, scope, actor, reply }, query) => {
    const { fileName, lines } = await download(database, scope, what, query, actor);
    const name = fileName.replace(/[^\w.-]/g, '_');
    reply.type('text/csv; charset=utf-8').header('content-disposition', `attachment; filename="${name}"`);
    // If it fails midway, Fastify cuts the connection, so that half a file never looks whole.
    return Readable.from(lines);
  };
}

function changeTable(
  change: (...parameters: Parameters<typeof closeTable>) => Promise<unknown>,
): (call: Call, body: TableBody) => Promise<TableList> {
  return async ({ database, scope, actor, config }, body) => {
    await change(database, scope, body, actor, config);
    return listTables(database, scope, body, config);
  };
}

function done(): Record<string, never> {
  return {};
}
