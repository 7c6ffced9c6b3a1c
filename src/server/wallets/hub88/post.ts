import { once } from 'node:events';
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';

const MOST_BYTES = 65_536;

/** The body of a 200 answer. Node's own agents keep connections open, and follow no redirect. */
export async function post(
  url: URL,
  headers: OutgoingHttpHeaders,
  body: Buffer,
  signal: AbortSignal,
): Promise<string> {
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    method: 'POST',
    headers,
    signal,
  });
  // Once the answer has begun, its own stream reports a failure. Unheard, this event would end the process.
  request.on('error', () => undefined).end(body);
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MOST_BYTES) throw new Error(`The wallet's answer is over ${MOST_BYTES} bytes`);
    chunks.push(chunk);
  }
  if (response.statusCode !== 200) throw new Error(`The wallet answered HTTP ${String(response.statusCode)}`);
  return Buffer.concat(chunks).toString();
}
