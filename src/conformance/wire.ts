import * as v from 'valibot';
import { checkJson } from '../validation/check.ts';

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
}

export class NoAnswer extends Error {}

const TIMEOUT_MS = 20_000;
const MAX_REPLY_BYTES = 4_000_000;
/** A shorter token could match an innocent part of a reply. The report blanks those. */
const SHORTEST_BLANKED = 16;

/** One request and its answer. A redirect is an answer, so the token goes to no other address. */
export async function exchange({ url, token, origin }: Target, request: Request): Promise<Exchange> {
  const { method, path, body } = request;
  const bearer = request.token === undefined ? token : crypto.randomUUID();
  // Blanked on arrival, since a message that quotes part of a value could quote part of the token.
  const blank = (text: string): string =>
    token.length < SHORTEST_BLANKED ? text : text.replaceAll(token, 'TOKEN');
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
    const text = blank(await textOf(response));
    const json = checkJson(v.unknown(), text);
    const headers: Record<string, string> = {};
    response.headers.forEach((value, name) => (headers[name] = blank(value)));
    return {
      request,
      status: response.status,
      headers,
      text,
      json: 'value' in json ? json.value : undefined,
    };
  } catch (error) {
    const { message, cause } = error as Error;
    const reason = cause instanceof Error && cause.message ? cause.message : message;
    throw new NoAnswer(`${method} ${path} got no answer: ${reason}.`);
  }
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the reply is over ${MAX_REPLY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
