import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.jpg': 'image/jpeg',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Not the root, since the site must work from any sub-path. */
const BASE = '/games/blackjack/';

/**
 * Serves the built site over HTTP on loopback, as a static host would.
 * `overrides` maps a file's name to a body, an HTTP status, or a promise of either or of nothing.
 */
export async function serveSite({ brotli = false } = {}) {
  const overrides = new Map();
  const requests = [];
  const compressed = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const name = pathname.slice(BASE.length).replace(/(^|\/)$/, '$1index.html');
    const file = join('dist/web', name);
    requests.push(name);
    const override = await [...overrides].find(([start]) => name.startsWith(start))?.[1];
    const found = pathname.startsWith(BASE) && existsSync(file) && statSync(file).isFile();
    let body = override ?? (found ? readFileSync(file) : 404);
    if (typeof body === 'number') return response.writeHead(body).end();
    if (brotli && !name.endsWith('.woff2')) {
      if (!compressed.has(name)) compressed.set(name, brotliCompressSync(body));
      body = compressed.get(name);
      response.setHeader('content-encoding', 'br');
    }
    response
      .writeHead(200, { 'content-type': TYPES[extname(name)], 'access-control-allow-origin': '*' })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    overrides,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
