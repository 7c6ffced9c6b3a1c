import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteHandlerMethod } from 'fastify';
import mime from 'mime';
import type { Config } from '../../config/page.ts';
import { siteWithConfig, type Site } from './files.ts';
import { contentSecurityPolicy, frameAncestors, withOwnHost } from './content-policy.ts';

/** Text takes a charset and is worth compressing. Pictures and fonts are compressed already. */
const TEXT_TYPE = /^text\/|^application\/json$|^image\/svg\+xml$/;
const COMPRESSORS = { br: promisify(brotliCompress), gzip: promisify(gzip) };

/** Brotli takes over a second for the site, so servers in one process that share a file share the work. */
const compressions = new WeakMap<Buffer, { br?: Promise<Buffer>; gzip?: Promise<Buffer> }>();

export interface SiteSource {
  /** What anyone may see. It gives the same object until a reload. */
  readonly publicConfig: () => Config;
  /** The tables of the operator who issued a token, if one did. */
  readonly configOfToken: (token: string) => Promise<Config | undefined>;
}

type FileHandler = (request: FastifyRequest, reply: FastifyReply) => Promise<FastifyReply>;

export function siteRoutes(app: FastifyInstance, site: Site, source: SiteSource): void {
  let served: { config: Config; handlers: Map<string, FileHandler> } | undefined;
  function handlers(): Map<string, FileHandler> {
    const config = source.publicConfig();
    if (served?.config !== config) {
      const files = [...siteWithConfig(site, config)];
      served = {
        config,
        handlers: new Map(files.map(([name, content]) => [name, fileHandler(name, content, config, source)])),
      };
    }
    return served.handlers;
  }

  for (const name of handlers().keys()) {
    const handler: RouteHandlerMethod = (request, reply) => handlers().get(name)?.(request, reply);
    app.get(`/${name}`, handler);
    const folder = /^(|.+\/)index\.html$/.exec(name)?.[1];
    if (folder !== undefined) app.get(`/${folder}`, handler);
    // Without its slash, a folder's page would look for its files in the wrong place.
    if (folder) app.get(`/${folder.slice(0, -1)}`, (_request, reply) => reply.redirect(`/${folder}`));
  }
}

function fileHandler(name: string, content: Buffer, config: Config, source: SiteSource): FileHandler {
  const type = mime.getType(extname(name)) ?? 'application/octet-stream';
  const isText = TEXT_TYPE.test(type);
  const html = type === 'text/html' ? content.toString() : '';
  const policy = contentSecurityPolicy(html, config);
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

  /** An operator's origins and logos are named only to a page that holds one of its tokens. */
  async function policyFor({ query, log }: FastifyRequest): Promise<string> {
    const { mode, token } = query as Partial<Record<string, string | string[]>>;
    if (![mode].flat().includes('real')) return policy;
    // Of several, the page takes the last that is not empty.
    const used = html && [token].flat().filter(Boolean).at(-1);
    function unknown(error: unknown): undefined {
      log.error({ err: error }, 'cannot tell who may frame a page');
    }
    const own = used ? await source.configOfToken(used).catch(unknown) : undefined;
    return `${own ? contentSecurityPolicy(html, own) : policy}; ${frameAncestors(own ?? config)}`;
  }

  return async (request, reply) => {
    const allowed = await policyFor(request);
    reply
      .headers(headers)
      .header('content-security-policy', html ? withOwnHost(allowed, request.host) : allowed);
    if (request.headers['if-none-match']?.includes(headers.etag)) return reply.code(304).send();
    const encoding = isText && negotiate(request.headers['accept-encoding'] ?? '', ['br', 'gzip']);
    if (encoding !== 'br' && encoding !== 'gzip') return reply.send(content);
    compressed[encoding] ??= COMPRESSORS[encoding](content);
    return reply.header('content-encoding', encoding).send(await compressed[encoding]);
  };
}
