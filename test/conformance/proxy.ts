import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const PASSED_ON = /^(access-control-|authorization|origin|content-type|retry-after)/;
const passedOn = (entries) => Object.fromEntries([...entries].filter(([name]) => PASSED_ON.test(name)));

function parsed(body) {
  try {
    return JSON.parse(body);
  } catch {
    return body || undefined;
  }
}

const written = (body) => (typeof body === 'string' ? body : JSON.stringify(body));

/**
 * A server on loopback that answers by `tamper(call, forward)`, where `forward(call)` asks the real one.
 * A call is { method, path, headers, body } and an answer { status, headers, body }. No answer drops the line.
 */
export async function startProxy(url, tamper) {
  async function forward({ method, path, headers, body }) {
    const response = await fetch(url + path, { method, headers, body: written(body) });
    return {
      status: response.status,
      headers: passedOn(response.headers),
      body: parsed(await response.text()),
    };
  }
  const proxy = createServer(async (request, response) => {
    const { method, url: path } = request;
    const headers = passedOn(Object.entries(request.headers));
    const answer = await tamper({ method, path, headers, body: parsed(await text(request)) }, forward);
    if (answer) response.writeHead(answer.status, answer.headers).end(written(answer.body));
    else response.destroy();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}
