import { answerIn, codeOf, commandRequest, HISTORY, SESSION, type Client } from './client.ts';
import type { Request } from './wire.ts';

/** Who may call the server, and from where. */
export async function checkAccess(client: Client): Promise<void> {
  const health = await client.send({ method: 'GET', path: '/healthz', token: 'no' });
  if (health.status !== 200) client.findings.breach('health', health, `It got ${answerIn(health)}.`);

  // The command is empty, so it moves no money even on a server that lets it in.
  for (const request of [SESSION, commandRequest({}), HISTORY]) {
    await checkPreflight(client, request);
    for (const token of ['no', 'a made-up'] as const) {
      const answer = await client.send({ ...request, token });
      if (codeOf(answer) === 'unauthorized') continue;
      const message = `A request with ${token} token got ${answerIn(answer)}, and should get unauthorized.`;
      client.findings.breach('token', answer, message);
    }
  }
}

async function checkPreflight(client: Client, { method, path }: Request): Promise<void> {
  const needed = method === 'POST' ? ['authorization', 'content-type'] : ['authorization'];
  const headers = {
    'access-control-request-method': method,
    'access-control-request-headers': needed.join(','),
  };
  const answer = await client.send({ method: 'OPTIONS', path, headers, token: 'no' });
  if (answer.status >= 300) {
    client.findings.breach('cors', answer, `The preflight got ${answerIn(answer)}, and should succeed.`);
    return;
  }
  const allowed = (answer.headers['access-control-allow-headers'] ?? '').toLowerCase().split(/\s*,\s*/);
  // By the Fetch standard, a wildcard does not cover Authorization.
  const missing = needed.filter(
    (name) => !allowed.includes(name) && (name === 'authorization' || !allowed.includes('*')),
  );
  if (missing.length > 0) {
    client.findings.breach(
      'cors',
      answer,
      `Access-Control-Allow-Headers does not name ${missing.join(' or ')}.`,
    );
  }
}
