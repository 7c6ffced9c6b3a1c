import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { FastifyInstance, RouteHandlerMethod } from 'fastify';
import type { Config } from '../../config/page.ts';
import { published, type Site } from './files.ts';
import { contentPolicy, frameAncestors } from './content-policy.ts';

const TEXT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.md': 'text/markdown',
};
const PACKED_TYPES: Readonly<Record<string, string>> = {
  '.woff2': 'font/woff2',
  '.png': 'image/png',
  '.webp': 'image/webp',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
};
const COMPRESSORS = { br: promisify(brotliCompress), gzip: promisify(gzip) };

/** Brotli takes over a second for the site, so servers in one process that share a file share the work. */
const compressions = new WeakMap<Buffer, { br?: Promise<Buffer>; gzip?: Promise<Buffer> }>();

export function siteRoutes(app: FastifyInstance, site: Site, config: Config): void {
  for (const [name, content] of published(site, config)) {
    const handler = fileHandler(name, content, config);
    app.get(`/${name}`, handler);
    const folder = /^(|.+\/)index\.html$/.exec(name)?.[1];
    if (folder !== undefined) app.get(`/${folder}`, handler);
    // Without its slash, a folder's page would look for its files in the wrong place.
    if (folder) app.get(`/${folder.slice(0, -1)}`, (_request, reply) => reply.redirect(`/${folder}`));
  }
}

function fileHandler(name: string, content: Buffer, config: Config): RouteHandlerMethod {
  const extension = extname(name);
  const text = TEXT_TYPES[extension];
  const policy = contentPolicy(extension === '.html' ? content.toString() : '', config);
  const forRealMoney = `${policy}; ${frameAncestors(config)}`;
  const headers = {
    'content-type': text ? `${text}; charset=utf-8` : (PACKED_TYPES[extension] ?? 'application/octet-stream'),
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
    const encoding = text && negotiate(request.headers['accept-encoding'] ?? '', ['br', 'gzip']);
    if (encoding !== 'br' && encoding !== 'gzip') return reply.send(content);
    compressed[encoding] ??= COMPRESSORS[encoding](content);
    return reply.header('content-encoding', encoding).send(await compressed[encoding]);
  };
}
