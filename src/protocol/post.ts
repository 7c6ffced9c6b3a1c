// How a wallet is called. `fetch` would take a fifth of a busy server's time, and share its connections among wallets.
import dns from 'node:dns';
import http from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';

const MAX_ANSWER_BYTES = 65_536;
const TOO_LATE = 'The wallet gave no answer before the timeout';
/** An idle connection is dropped before most servers would drop it, which could cut off a call. */
const POOL = { keepAlive: true, timeout: 4000, maxFreeSockets: 1024 };

export interface Post {
  readonly body: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly timeoutMs: number;
}

export type Poster = (url: string, post: Post) => Promise<{ status: number; text: string }>;

/**
 * Posts JSON over a pool of connections of its own. A call is sent once, and a redirect is an answer like any
 * other, so a signed call goes to no other address. A password in the address becomes basic authentication.
 */
export function createPoster(): Poster {
  // Node's own switch for an outgoing proxy, which `fetch` obeys too, reaches only the agents that are given it.
  const { proxyEnv } = (http.globalAgent as { options?: { proxyEnv?: NodeJS.ProcessEnv } }).options ?? {};
  const pool = { ...POOL, lookup: sharedLookup(), proxyEnv };
  const agents = { plain: new http.Agent(pool), secure: new https.Agent(pool) };
  return (url, { body, headers, timeoutMs }) =>
    new Promise((resolve, reject) => {
      if (timeoutMs <= 0) throw new Error(TOO_LATE);
      const [client, agent] = /^https:/i.test(url) ? [https, agents.secure] : [http, agents.plain];
      const request = client.request(url, {
        method: 'POST',
        agent,
        headers: { 'content-type': 'application/json', 'user-agent': 'blackjack-table', ...headers },
      });
      const timer = setTimeout(() => fail(new Error(TOO_LATE)), timeoutMs);
      function fail(error: NodeJS.ErrnoException): void {
        clearTimeout(timer);
        // A name with several addresses fails with an AggregateError, whose message is empty.
        reject(error.message ? error : new Error(`Cannot connect (${error.code ?? error.name})`));
        request.destroy();
      }
      request.on('error', fail).on('response', (response) => {
        const chunks: Buffer[] = [];
        let size = 0;
        response.on('error', fail).on('data', (chunk: Buffer) => {
          size += chunk.length;
          if (size <= MAX_ANSWER_BYTES) chunks.push(chunk);
          else fail(new Error(`The wallet's answer is over ${MAX_ANSWER_BYTES} bytes`));
        });
        response.on('end', () => {
          clearTimeout(timer);
          resolve({
            status: response.statusCode ?? 0,
            text: new TextDecoder().decode(Buffer.concat(chunks)),
          });
        });
      });
      request.end(body);
    });
}

/**
 * Connections that are opened together share one lookup of their host. Node has two threads for lookups, so one
 * wallet whose name server hangs would otherwise hold up every other wallet's connections, and the database's.
 */
function sharedLookup(): LookupFunction {
  const waiting = new Map<string, Parameters<LookupFunction>[2][]>();
  return (hostname, options, callback) => {
    if (waiting.get(hostname)?.push(callback)) return;
    const callbacks = [callback];
    waiting.set(hostname, callbacks);
    dns.lookup(hostname, options, (...result) => {
      waiting.delete(hostname);
      for (const each of callbacks) each(...result);
    });
  };
}
