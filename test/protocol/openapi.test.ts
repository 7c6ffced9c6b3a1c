import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { openApi } from '../../scripts/openapi.ts';
import { seededRandom } from '../engine/random-play.ts';
import { serversOnAnyDatabase } from '../server/support/databases.ts';
import { actCommand, CLIENT_SEED, dealCommand, playAtRandom, request } from '../server/support/player.ts';

const published = JSON.parse(readFileSync('docs/openapi.json', 'utf8'));
const start = serversOnAnyDatabase();

const formats = { uuid: /^[\da-f-]{36}$/, uri: URL.canParse, 'date-time': (text) => Date.parse(text) > 0 };
const ajv = new Ajv({ keywords: Object.keys(published), formats }).addSchema(published, 'openapi');

function faultsIn(value, { content }) {
  const { $ref } = content['application/json'].schema;
  return ajv.validate(`openapi${$ref}`, value) ? [] : ajv.errors;
}

const deal = (change) => ({ ...dealCommand(0), clientSeed: CLIENT_SEED, ...change });
const { requestBody, responses } = published.paths['/v1/commands'].post;

test('docs/openapi.json is what `npm run openapi` writes', () => {
  expect(published).toEqual(openApi());
});

test.each([
  ['the classic table', { termsUrl: 'https://casino.example/terms' }],
  [
    'one with other rules',
    { game: 'multihand', name: 'Five', rules: { surrender: true, blackjackPays: '6:5' } },
  ],
])("the server's answers and refusals at %s are as published", async (_name, table) => {
  const server = await start({ config: { table } });
  const { token } = await server.mint({ cards: '8S AH 8D 9C' });
  const statuses = new Set();
  async function call(path, body, bearer = token) {
    const answer = await request(server.url + path, bearer, body);
    const operation = published.paths[path][body ? 'post' : 'get'];
    expect(faultsIn(answer.body, operation.responses[answer.status])).toEqual([]);
    statuses.add(answer.status);
    return answer.body;
  }

  await call('/v1/session', {}, 'made-up');
  for (const refused of [{}, actCommand(7, 'hit'), actCommand(0, 'hit')]) await call('/v1/commands', refused);
  async function send(command) {
    const seeded = command.type === 'deal' ? deal(command) : command;
    expect(faultsIn(seeded, requestBody)).toEqual([]);
    await call('/v1/session', {});
    return call('/v1/commands', seeded);
  }
  const { rules } = (await call('/v1/session', {})).table;
  await playAtRandom(send, seededRandom(1), (finished) => finished < 8, rules);
  expect((await call('/v1/history')).rounds).toHaveLength(8);
  expect([...statuses].sort()).toEqual([200, 400, 401, 409, 422]);
});

test.each([
  { bets: [0, 0, 0] },
  { bets: [101, 0, 0] },
  { bets: [100, 0, 0, 0, 0, 0] },
  { sideBets: { sevens: [100, 0, 0] } },
  { sideBets: { pairs: [-1, 0, 0] } },
  { clientSeed: undefined },
  { clientSeed: 'é' },
  { id: 'first' },
  { type: 'act' },
])('the published command refuses %j', (change) => {
  expect(faultsIn(deal(change), requestBody)).not.toEqual([]);
});

test('the published reply needs a commitment', () => {
  const round = { phase: 'void', dealer: [], hands: [], active: null, actions: [], staked: 0 };
  const reply = { balance: 0, revision: 1, round, events: [] };
  expect(faultsIn(reply, responses[200])).toMatchObject([{ params: { missingProperty: 'commitment' } }]);
});
