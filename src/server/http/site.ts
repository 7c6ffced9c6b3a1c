import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { extname, join, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { FastifyInstance, RouteHandlerMethod } from 'fastify';
import { OperatorError } from '../operator-error.ts';
import { contentPolicy } from './content-policy.ts';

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
};
const COMPRESSORS = { br: promisify(brotliCompress), gzip: promisify(gzip) };

export type Site = ReadonlyMap<string, Buffer>;

/** The site is about a megabyte. Held in memory, no address reaches the disk and no rebuild tears it. */
export async function readSite(folder: string): Promise<Site> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new OperatorError(`There is no built site in ${folder}. Run "npm run build" first.`);
  }
  const site = new Map<string, Buffer>();
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (entry.isFile()) site.set(relative(folder, file).replaceAll(sep, '/'), await readFile(file));
  }
  return site;
}

export function siteRoutes(app: FastifyInstance, site: Site): void {
  for (const [name, content] of site) {
    const handler = fileHandler(name, content);
    app.get(`/${name}`, handler);
    if (/(^|\/)index\.html$/.test(name)) app.get(`/${name.replace(/index\.html$/, '')}`, handler);
  }
}

function fileHandler(name: string, content: Buffer): RouteHandlerMethod {
  const extension = extname(name);
  const text = TEXT_TYPES[extension];
  const headers = {
    'content-type': text ? `${text}; charset=utf-8` : (PACKED_TYPES[extension] ?? 'application/octet-stream'),
    // The build puts a hash of the content in the name of everything under assets/.
    'cache-control': name.startsWith('assets/') ? 'public, max-age=31536000, immutable' : 'no-cache',
    'content-security-policy': contentPolicy(extension === '.html' ? content.toString() : ''),
    etag: `W/"${createHash('sha256').update(content).digest('base64url')}"`,
    vary: 'accept-encoding',
  };
  const compressed: { br?: Promise<Buffer>; gzip?: Promise<Buffer> } = {};

  return async (request, reply) => {
    reply.headers(headers);
    if (request.headers['if-none-match']?.includes(headers.etag)) return reply.code(304).send();
    const encoding = text && negotiate(request.headers['accept-encoding'] ?? '', ['br', 'gzip']);
    if (encoding !== 'br' && encoding !== 'gzip') return reply.send(content);
    compressed[encoding] ??= COMPRESSORS[encoding](content);
    return reply.header('content-encoding', encoding).send(await compressed[encoding]);
  };
}
