// What the routes that a casino's servers call have in common, whichever wallet it uses.
import type { FastifyInstance, FastifyRequest } from 'fastify';

export const MAX_BODY_BYTES = 65_536;

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-forwarded-proto', 'x-real-ip'];

/** A signature is over the bytes as they came, which decoding could change. */
export function keepBodiesAsBytes(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
}

export function bytesOf({ body }: FastifyRequest): Buffer {
  return Buffer.isBuffer(body) ? body : Buffer.of();
}

/** Where the caller reached this server, for when `setting` does not say where browsers do. */
export function addressCalled(request: FastifyRequest, setting: string): string {
  const { protocol, host, headers, log } = request;
  const address = `${protocol}://${host}/`;
  if (protocol === 'http' && PROXY_HEADERS.some((name) => name in headers)) {
    log.warn(
      { address },
      `a call through a proxy is answered with an http:// address, which an https page cannot frame: set ${setting}, or list the proxy in trustedProxies and have it send X-Forwarded-Proto`,
    );
  }
  return address;
}

export function withQuery(address: string, parameters: Record<string, string | null | undefined>): string {
  const given = Object.entries(parameters).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  );
  return `${address}?${new URLSearchParams(given).toString()}`;
}
