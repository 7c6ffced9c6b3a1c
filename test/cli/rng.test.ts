import { spawn, spawnSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { PRODUCTION } from '../../src/lab/samples.ts';
import { serversOnAnyDatabase } from '../server/support/databases.ts';
import { CLIENT_SEED, newPlayer } from '../server/support/player.ts';
import { run } from './run.ts';

const start = serversOnAnyDatabase();
const RNG = ['dist/lib/cli/main.js', 'rng'];
const runAfter = (code, args) =>
  spawnSync(process.execPath, [
    '--import',
    `data:text/javascript,${encodeURIComponent(code)}`,
    ...RNG,
    ...args,
  ]);

test('it has the functions of a server, which deals the shoe that it prints', async () => {
  const server = await start({ shuffle: undefined, config: { table: { game: 'vegas-downtown' } } });
  expect(server.context().newSecret).toBe(PRODUCTION.newSecret);
  expect(server.context().shuffle).toBe(PRODUCTION.shoe);

  const args = ['--shoes', '2', '--game', 'vegas-downtown', '--secrets', '--client-seed', CLIENT_SEED];
  const lines = run(['rng', ...args])
    .stdout.trimEnd()
    .split('\n');
  const [[secret, ...shoe], [nextSecret]] = lines.map((line) => line.split(' '));
  expect([lines.length, shoe.length, secret === nextSecret]).toEqual([2, 104, false]);
  const player = await newPlayer(server, { secret });
  let { round } = await player.deal([100, 100, 100]);
  while (!round.proof) ({ round } = await player.act(round.phase === 'offer' ? 'decline' : 'stand'));
  const [{ cards }] = (await player.history()).rounds;
  expect(shoe.slice(0, Math.max(8, cards.length))).toEqual(cards);
});

test('raw and scaled output are the published stream, under a fresh secret for each shoe', () => {
  const countedSecrets = `
    import crypto from 'node:crypto';
    import { syncBuiltinESMExports } from 'node:module';
    let count = 0;
    crypto.randomBytes = (size) => Buffer.alloc(size, count++);
    syncBuiltinESMExports();`;
  const stream = (secret, blocks) =>
    Buffer.concat(
      Array.from({ length: blocks }, (_, block) =>
        createHmac('sha256', Buffer.alloc(32, secret)).update(`laboratory:${block}`).digest(),
      ),
    );
  const raw = Buffer.concat(Array.from({ length: 60 }, (_, secret) => stream(secret, 39))).subarray(
    0,
    70_001,
  );
  expect(runAfter(countedSecrets, ['--bytes', '70001']).stdout.equals(raw)).toBe(true);

  const scaled = [0, 1, 2].flatMap((secret) => [0, 4].map((at) => stream(secret, 1).readUInt32BE(at) % 37));
  const { stdout } = runAfter(countedSecrets, ['--numbers', '5', '--below', '37', '--draws', '2']);
  expect(String(stdout)).toBe(`${scaled.slice(0, 5).join('\n')}\n`);
});

test('it ends quietly when its reader has gone', async () => {
  const child = spawn(process.execPath, [...RNG, '--bytes', '1e15']);
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect([(await once(child, 'close'))[0], errors]).toEqual([0, '']);
});

test.each([
  ['Send them to a file or a pipe', ['--bytes', '10']],
  ['Say what to write', []],
  ['cannot be used with', ['--bytes', '10', '--shoes', '1']],
  ['the shoe holds 52 cards', ['--shoes', '1', '--decks', '1', '--draws', '53']],
])('at a terminal it refuses: %s', (cause, args) => {
  const { status, stdout, stderr } = runAfter('process.stdout.isTTY = true', args);
  expect([status, stdout.length, String(stderr)]).toEqual([1, 0, expect.stringContaining(cause)]);
});
