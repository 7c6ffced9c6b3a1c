import * as v from 'valibot';
import { checkJson } from '../validation/check.ts';
import { difference } from '../validation/difference.ts';
import { fetchFailure, textUpTo } from '../validation/response.ts';
import type { Findings, Rule } from './findings.ts';

export interface Target {
  readonly url: string;
  readonly token: string;
  readonly origin: string;
}

export interface Request {
  readonly method: 'GET' | 'POST' | 'OPTIONS';
  readonly path: string;
  readonly body?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** In place of the account's token. */
  readonly token?: 'no' | 'a made-up';
}

export interface Exchange {
  readonly request: Request;
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly text: string;
  /** Undefined if the text is not JSON. */
  readonly json: unknown;
  /** Records a breach that this answer shows. */
  breach(rule: Rule, message: string): void;
  /** A breach if the values differ, which names where. True if they do. */
  compare(rule: Rule, given: unknown, right: unknown, path: string, context?: string): boolean;
}

export class NoAnswer extends Error {}

const TIMEOUT_MS = 20_000;
const MAX_REPLY_BYTES = 4_000_000;
/** A shorter token could match an innocent part of a reply. The report redacts those. */
const MIN_REDACTED_LENGTH = 16;

/** One request and its answer. A redirect is an answer, so the token goes to no other address. */
export async function exchange(
  { url, token, origin }: Target,
  request: Request,
  findings: Findings,
): Promise<Exchange> {
  const { method, path, body } = request;
  const bearer = request.token === undefined ? token : crypto.randomUUID();
  // Redacted on arrival, since a message that quotes part of a value could quote part of the token.
  const redact = (text: string): string =>
    token.length < MIN_REDACTED_LENGTH ? text : text.replaceAll(token, 'TOKEN');
  try {
    const response = await fetch(url.replace(/\/+$/, '') + path, {
      method,
      body,
      headers: {
        origin,
        ...(request.token !== 'no' && { authorization: `Bearer ${bearer}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...request.headers,
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const received = await textUpTo(response, MAX_REPLY_BYTES);
    if (received === undefined) throw new Error(`the reply is over ${MAX_REPLY_BYTES} bytes`);
    const text = redact(received);
    const json = checkJson(v.unknown(), text);
    const headers: Record<string, string> = {};
    response.headers.forEach((value, name) => (headers[name] = redact(value)));
    const { status } = response;
    const breach = (rule: Rule, message: string): void =>
      void findings.breaches.push({ rule, message, request, status });
    const compare: Exchange['compare'] = (rule, given, right, name, context = '') => {
      const found = difference(given, right, name);
      if (found !== undefined) breach(rule, `${context}${found}.`);
      return found !== undefined;
    };
    return {
      request,
      status,
      headers,
      text,
      json: 'value' in json ? json.value : undefined,
      breach,
      compare,
    };
  } catch (error) {
    throw new NoAnswer(`${method} ${path} got no answer: ${fetchFailure(error)}.`);
  }
}
