import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { ConfigSchema } from '../../../src/protocol/index.ts';
import { withOwnHost } from '../../../src/server/site/content-policy.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';
import { request } from '../support/player.ts';

const start = serversOnAnyDatabase();
const html = readFileSync('dist/web/index.html', 'utf8');

test('the page has a strict policy that allows its inline blocks and any frame', async () => {
  const { url } = await start({ site: 'dist/web' });
  const { headers } = await fetch(`${url}/?token=x`);
  const policy = headers.get('content-security-policy');
  for (const tag of ['script', 'style']) {
    const text = html.split(`<${tag}>`)[1].split(`</${tag}>`)[0];
    expect(policy).toContain(
      `${tag}-src 'self' 'sha256-${createHash('sha256').update(text).digest('base64')}' ${url.replace('http', 'https')} ${url};`,
    );
  }
  expect(policy).not.toMatch(/unsafe|frame-ancestors/);
  expect(withOwnHost(policy, 'a; script-src *')).toBe(policy);
  expect(Object.fromEntries(headers)).toMatchObject({
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-cache',
  });
});

test.each([
  ['gzip, br', 'br'],
  ['gzip, br;q=0', 'gzip'],
  ['identity', null],
])('a file asked for as %j comes as %s, cached for good', async (accepted, encoding) => {
  const name = /assets\/index-[\w-]+\.js/.exec(html)[0];
  const url = `${(await start({ site: 'dist/web' })).url}/${name}`;
  const response = await fetch(url, { headers: { 'accept-encoding': accepted } });
  expect(await response.text()).toBe(readFileSync(`dist/web/${name}`, 'utf8'));
  expect(response.headers.get('content-encoding')).toBe(encoding);
  expect(response.headers.get('cache-control')).toContain('immutable');
  expect(response.headers.get('access-control-allow-origin')).toBe('*');
  expect((await fetch(url, { headers: { 'if-none-match': response.headers.get('etag') } })).status).toBe(304);
});

test.each([
  [true, false, true],
  [false, false, false],
  [false, true, true],
])('with demo %s and preview %s, config.json has preview %s', async (demo, preview, expected) => {
  const config = { preview, defaultTable: 'eight', tables: { six: {}, eight: { rules: { decks: 8 } } } };
  const { body } = await request(`${(await start({ demo, config, site: 'dist/web' })).url}/config.json`);
  expect(v.parse(ConfigSchema, body)).toMatchObject({ preview: expected, table: { rules: { decks: 8 } } });
});
