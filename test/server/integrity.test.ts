import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CHECKSUMS_FILE, Integrity, readBuild, sha256 } from '../../src/server/integrity.ts';
import { runBeside } from '../cli/run.ts';
import { serversOnAnyDatabase } from './support/databases.ts';
import { newPlayer, request } from './support/player.ts';
import { temporaryFolder } from './support/serve-process.ts';

const clock = vi.hoisted(() => ({ sleep: undefined }));
vi.mock('node:timers/promises', async (original) => {
  const { setTimeout } = await original();
  return { setTimeout: (...args) => (clock.sleep ?? setTimeout)(...args) };
});

const start = serversOnAnyDatabase();
const LIST = `${sha256('fair')}  dist/lib/shoe.js\n`;
const VERSION = `1.2.3+${sha256(LIST).slice(0, 12)}`;

/** A package with one file that decides outcomes. */
function smallBuild() {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'dist/lib'), { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{"version":"1.2.3"}');
  writeFileSync(join(folder, CHECKSUMS_FILE), LIST);
  const write = (text) => writeFileSync(join(folder, 'dist/lib/shoe.js'), text);
  write('fair');
  return { folder, write, build: readBuild(folder) };
}

const failuresIn = (database) =>
  database.selectFrom('auditLog').select('details').where('action', '=', 'file-check-failed').execute();

test('a changed file stops new rounds and not open ones, is told of once, and can be put back', async () => {
  const { build, write } = smallBuild();
  const server = await start({ build });
  const metrics = await server.listenForMetrics();
  const checkNow = async () => (await request(new URL('checksums', metrics))).body;
  const player = await newPlayer(server, { cards: '6S 6H 5D TC TH 9D' });
  await player.deal();
  expect(await runBeside(['checksums', '--server', metrics])).toMatchObject({ status: 0, stdout: LIST });

  write('biased');
  expect(await runBeside(['checksums', '--server', metrics])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/shoe.js is not as the build left it[^]*deals no new round/),
  });
  expect((await player.act('double')).round).toMatchObject({ phase: 'settled', returned: 4000 });
  expect((await player.deal()).error.message).toContain('closed');
  expect([(await player.open()).closed, await player.money()]).toEqual([true, 12000]);
  expect((await checkNow()).intact).toBe(false);
  expect(await failuresIn(server.database)).toEqual([
    { details: { version: VERSION, changed: ['dist/lib/shoe.js'] } },
  ]);
  expect(server.logs.join('')).toMatch(/shoe.js.*no new round is dealt/);
  expect(await (await fetch(metrics)).text()).toMatch(/^blackjack_files_intact 0$/m);

  write('fair');
  expect((await checkNow()).intact).toBe(true);
  expect((await player.deal()).error).toBeUndefined();
  expect(await server.database.selectFrom('debits').select('serverVersion').execute()).toEqual(
    Array(3).fill({ serverVersion: VERSION }),
  );
});

test('a server that started on a changed file deals nothing until it is restarted', async () => {
  const { build, write } = smallBuild();
  write('biased');
  const server = await start({ build });
  const player = await newPlayer(server);
  expect(await failuresIn(server.database)).toHaveLength(1);
  write('fair');
  const { body } = await request(new URL('checksums', await server.listenForMetrics()));
  expect([body.changed, body.intact, (await player.deal()).error.code]).toEqual([
    [],
    false,
    'illegal-action',
  ]);
  await server.restart();
  expect((await player.deal()).error).toBeUndefined();
});

const quietly = { log: { info() {}, error() {} }, onFailure: async () => {} };

test.each([
  ['a file is missing', (folder) => rmSync(join(folder, 'dist/lib/shoe.js'))],
  ['the list is missing', (folder) => rmSync(join(folder, CHECKSUMS_FILE))],
  ['the list is empty', (folder) => writeFileSync(join(folder, CHECKSUMS_FILE), '')],
  ['the list is damaged', (folder) => writeFileSync(join(folder, CHECKSUMS_FILE), `${LIST}0123`)],
])('the check fails if %s', async (_name, damage) => {
  const { folder } = smallBuild();
  damage(folder);
  expect((await new Integrity({ ...quietly, build: readBuild(folder) }).check()).intact).toBe(false);
});

test('the files are checked within each day, and each minute while they fail', async () => {
  const { build, write } = smallBuild();
  const integrity = new Integrity({ ...quietly, build });
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  onTestFinished(() => {
    clock.sleep = undefined;
    vi.useRealTimers();
  });
  await integrity.check();
  write('biased');
  const minutes = new Set();
  clock.sleep = async (milliseconds) => {
    minutes.add(integrity.checkedAt / 60);
    if (minutes.size === 3) write('fair');
    vi.setSystemTime(Date.now() + milliseconds);
    return Date.now() < 3000 * 60_000;
  };
  await integrity.keepChecking(new AbortController().signal);
  expect([...minutes]).toEqual([0, 1438, 1439, 1440, 2878]);
});
