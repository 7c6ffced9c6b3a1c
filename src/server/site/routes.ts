import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { FastifyInstance, RouteHandlerMethod } from 'fastify';
import mime from 'mime';
import type { Config } from '../../config/page.ts';
import { siteWithConfig, type Site } from './files.ts';
import { contentSecurityPolicy, frameAncestors } from './content-policy.ts';

/** Text takes a charset and is worth compressing. Pictures and fonts are compressed already. */
const TEXT_TYPE = /^text\/|^application\/json$|^image\/svg\+xml$/;
const COMPRESSORS = { br: promisify(brotliCompress), gzip: promisify(gzip) };

/** Brotli takes over a second for the site, so servers in one process that share a file share the work. */
const compressions = new WeakMap<Buffer, { br?: Promise<Buffer>; gzip?: Promise<Buffer> }>();

export function siteRoutes(app: FastifyInstance, site: Site, config: Config): void {
  for (const [name, content] of siteWithConfig(site, config)) {
    const handler = fileHandler(name, content, config);
    app.get(`/${name}`, handler);
    const folder = /^(|.+\/)index\.html$/.exec(name)?.[1];
    if (folder !== undefined) app.get(`/${folder}`, handler);
    // Without its slash, a folder's page would look for its files in the wrong place.
    if (folder) app.get(`/${folder.slice(0, -1)}`, (_request, reply) => reply.redirect(`/${folder}`));
  }
}

function fileHandler(name: string, content: Buffer, config: Config): RouteHandlerMethod {
  const type = mime.getType(extname(name)) ?? 'application/octet-stream';
  const isText = TEXT_TYPE.test(type);
  const policy = contentSecurityPolicy(type === 'text/html' ? content.toString() : '', config);
  const forRealMoney = `${policy}; ${frameAncestors(config)}`;
  const headers = {
    'content-type': isText ? `${type}; charset=utf-8` : type,
    // The build puts a hash of the content in the name of everything under assets/.
    'cache-control': /^(lobby\/|preview\/)?assets\//.test(name)
      ? 'public, max-age=31536000, immutable'
      : 'no-cache',
    etag: `W/"${createHash('sha256').update(content).digest('base64url')}"`,
    vary: 'accept-encoding',
  };
  const compressed = compressions.get(content) ?? {};
  compressions.set(content, compressed);

  return async (request, reply) => {
    const real = [(request.query as { mode?: unknown }).mode].flat().includes('real');
    reply.headers(headers).header('content-security-policy', real ? forRealMoney : policy);
    if (request.headers['if-none-match']?.includes(headers.etag)) return reply.code(304).send();
    const encoding = isText && negotiate(request.headers['accept-encoding'] ?? '', ['br', 'gzip']);
    if (encoding !== 'br' && encoding !== 'gzip') return reply.send(content);
    compressed[encoding] ??= COMPRESSORS[encoding](content);
    return reply.header('content-encoding', encoding).send(await compressed[encoding]);
  };
}
