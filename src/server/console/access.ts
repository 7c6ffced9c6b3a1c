// Who a request is from: a key in its header, or the session in its cookie.
import cookie, { type CookieSerializeOptions } from '@fastify/cookie';
import csrfProtection from '@fastify/csrf-protection';
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Actor } from '../backoffice/audit.ts';
import {
  endSession,
  memberWithKey,
  memberWithSession,
  startSession,
  type Member,
  type StaffSession,
} from '../backoffice/staff.ts';
import type { ServerContext } from '../context.ts';
import { bearerToken } from '../http/routes.ts';
import { Refusal } from './errors.ts';

const SESSION_COOKIE = 'blackjack_staff';
const FAILED_SIGN_INS_A_MINUTE = 10;
/** More, since a script with a removed key should not soon shut out its neighbours. */
const FAILED_KEYS_A_MINUTE = 300;

export interface Caller {
  readonly member: Member;
  readonly actor: Actor;
  /** Absent if the request came with a key. */
  readonly session?: StaffSession;
}

export interface Access {
  identify(request: FastifyRequest): Promise<Caller>;
  signIn(request: FastifyRequest, reply: FastifyReply, key: string): Promise<Caller>;
  signOut(request: FastifyRequest, reply: FastifyReply, caller: Caller): Promise<void>;
}

type Limiter = ReturnType<FastifyInstance['createRateLimit']>;

export async function createAccess(
  app: FastifyInstance,
  { database, now }: Pick<ServerContext, 'database' | 'now'>,
  demo: boolean,
): Promise<Access> {
  await app.register(cookie);
  // The session's own token is the secret, so a CSRF token is good for that session alone, on every server.
  await app.register(csrfProtection, {
    cookieKey: SESSION_COOKIE,
    getToken: ({ headers }) => String(headers['x-csrf-token']),
  });
  await app.register(rateLimit, { global: false });
  const failedSignIns = app.createRateLimit({ max: FAILED_SIGN_INS_A_MINUTE, timeWindow: 60_000 });
  const failedKeys = app.createRateLimit({ max: FAILED_KEYS_A_MINUTE, timeWindow: 60_000 });
  const isAccepted = (member: Member): boolean => demo || !member.demo;

  async function checkKey(request: FastifyRequest, key: string, failures: Limiter): Promise<Member> {
    const count = await failures(request, { increment: false });
    if (!count.isAllowed && count.isExceeded) {
      const wait = Math.max(count.ttlInSeconds, 1);
      throw new Refusal('rate-limited', `Too many wrong keys. Try again in ${wait} s.`, {
        'retry-after': wait,
      });
    }
    const member = await memberWithKey(database, key);
    if (member && isAccepted(member)) return member;
    await failures(request);
    request.log.warn({ address: request.ip }, 'refused a key for the back office');
    throw unauthorized('This key is not known, or has been removed.');
  }

  return {
    async identify(request) {
      const token = request.cookies[SESSION_COOKIE];
      if (request.headers.authorization !== undefined) {
        const member = await checkKey(request, bearerToken(request) ?? '', failedKeys);
        return { member, actor: actorOf(request, member, 'api') };
      }
      if (token === undefined)
        throw unauthorized('Sign in, or send your key in the header "Authorization: Bearer KEY".');
      const found = await memberWithSession(database, token, now());
      if (!found || !isAccepted(found.member)) throw unauthorized('Your session has ended. Sign in again.');
      return { ...found, actor: actorOf(request, found.member, 'console') };
    },

    async signIn(request, reply, key) {
      // Another site's form cannot send this type, and so cannot sign a browser in as someone else.
      if (!/^application\/json\b/i.test(request.headers['content-type'] ?? ''))
        throw new Refusal('csrf', 'Sign in with the content type application/json.');
      const member = await checkKey(request, key, failedSignIns);
      const actor = actorOf(request, member, 'console');
      const session = await startSession(database, actor, member, now());
      reply.setCookie(SESSION_COOKIE, session.token, cookieOptions(request));
      request.cookies[SESSION_COOKIE] = session.token;
      return { member, actor, session };
    },

    async signOut(request, reply, { member, actor, session }) {
      if (!session) return;
      await endSession(database, actor, member, session);
      reply.setCookie(SESSION_COOKIE, '', { ...cookieOptions(request), maxAge: 0 });
    },
  };
}

function actorOf({ ip }: FastifyRequest, { name }: Member, via: Actor['via']): Actor {
  return { name, via, address: ip };
}

function unauthorized(message: string): Refusal {
  return new Refusal('unauthorized', message, { 'www-authenticate': 'Bearer' });
}

/**
 * With no path, a browser sends it to the API's own folder alone, wherever a proxy has put that.
 * The origin shows https even where the proxy is not among `trustedProxies`.
 */
function cookieOptions({ protocol, headers }: FastifyRequest): CookieSerializeOptions {
  const secure = protocol === 'https' || headers.origin?.startsWith('https:') === true;
  return { httpOnly: true, sameSite: 'strict', secure };
}
