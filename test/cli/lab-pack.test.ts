import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../server/support/serve-process.ts';
import { run } from './run.ts';

const SMALL = ['--bytes', '1e6', '--shoes', '5000', '--rounds', '6e4'];
const pairs = { suited: 25, coloured: 12, mixed: 6 };
const ONE_DECK = { game: 'single-deck', rules: { sideBets: { pairs } } };

function configIn(folder, config) {
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  return ['--config', join(folder, 'config.json')];
}

test('a pack describes the configured tables, with figures that the other commands repeat', () => {
  const folder = temporaryFolder();
  const pack = join(folder, 'new', 'pack');
  const config = configIn(folder, {
    tables: { salon: { ...ONE_DECK, name: '<b>Salon' }, britain: { ...ONE_DECK, jurisdiction: 'GB' } },
    operators: { north: { tables: ['salon'], secretEnv: 'UNSET', walletUrl: 'https://wallet.example/key' } },
  });
  expect(run(['lab-pack', pack, ...config, ...SMALL])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('All 22 tests passed.'),
  });
  const files = Object.fromEntries(
    readdirSync(pack).map((name) => [name, readFileSync(join(pack, name), 'utf8')]),
  );
  const everything = Object.values(files).join('');
  const links = [...everything.matchAll(/href="(.*?)"/g)].map(([, name]) => name);
  expect(new Set(links)).toEqual(new Set(Object.keys(files)));
  expect([...everything.matchAll(/docs\/[\w-]+\.md/g)].filter(([page]) => !existsSync(page))).toEqual([]);
  expect(everything).not.toMatch(/wallet\.example|<b>|NaN|undefined/);

  const { version, games } = JSON.parse(files['results.json']);
  const [{ tables, rules, exact, simulated }] = games;
  expect([games.length, tables]).toEqual([1, ['salon', 'britain']]);
  // One deck has no suited pair. Of the other 51 cards, one makes a coloured pair and two a mixed one.
  expect(exact.sideBets).toMatchObject([
    { rtp: 27 / 51, variance: expect.closeTo((13 ** 2 + 2 * 7 ** 2) / 51 - (27 / 51) ** 2, 10) },
  ]);
  expect(exact.chanceOfBlackjack).toBeCloseTo((4 * 16) / 1326, 12);
  // Against an ace there are 1,275 hands, and 48 are blackjacks. The others hold 16 * 50 - 48 tens between them.
  expect(exact.insuranceRtp).toBeCloseTo((3 * (16 - 752 / 1227)) / 49, 12);
  const again = ['simulate', '--rounds', '6e4', '--seed', simulated.seed, '--rules', JSON.stringify(rules)];
  expect(JSON.parse(run([...again, '--json']).stdout)).toMatchObject({
    exactRtp: exact.rtp,
    rtp: simulated.rtp.value,
    standardDeviation: expect.closeTo(simulated.standardDeviation.value, 10),
  });
  for (const text of [
    '99.5912%',
    'draws on a soft 17',
    'from 10 to 11',
    'minRoundSeconds 5',
    '1.00 to 500.00',
  ])
    expect(files['game-1-salon.html']).toContain(text);

  const { SHA256SUMS: list } = files;
  const sha256 = (content) => createHash('sha256').update(content).digest('hex');
  const names = list.match(/(?<= {2}).+/g);
  expect(list).toBe(names.map((name) => `${sha256(readFileSync(name))}  ${name}\n`).join(''));
  expect(version).toMatch(new RegExp(`^[\\d.]+\\+${sha256(list).slice(0, 12)}$`));
  const engine = readdirSync('dist/lib/engine').filter((name) => name.endsWith('.js') && name !== 'index.js');
  expect(names).toEqual(
    expect.arrayContaining([
      ...engine.map((name) => `dist/lib/engine/${name}`),
      ...['fairness/shuffle', 'server/context', 'server/play/settlement'].map(
        (name) => `dist/lib/${name}.js`,
      ),
      'node_modules/@noble/hashes/_md.js',
    ]),
  );
  const drawsOrSettles = /\b(newSecret|settleRound|void\w*Round|decideTimeouts)\(/;
  const deciding = readdirSync('dist/lib/server', { recursive: true })
    .map((name) => `dist/lib/server/${name.replaceAll(sep, '/')}`)
    .filter((name) => name.endsWith('.js') && drawsOrSettles.test(readFileSync(name, 'utf8')));
  expect(deciding).toContain('dist/lib/server/backoffice/void.js');
  expect(names).toEqual(expect.arrayContaining(deciding));
  const against = ['checksums', '--against', join(pack, 'SHA256SUMS')];
  expect(run(against)).toMatchObject({ status: 0, stdout: list });
  writeFileSync(join(pack, 'SHA256SUMS'), list.slice(list.indexOf('\n') + 1));
  expect(run(against)).toMatchObject({ status: 1, stderr: expect.stringContaining(`${names[0]} is not in`) });
});

test('a build whose shuffle was made biased fails its pack and its checksums', () => {
  const folder = temporaryFolder();
  for (const name of ['dist/lib', 'package.json']) cpSync(name, join(folder, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  const shoe = join(folder, 'dist/lib/engine/shoe.js');
  writeFileSync(shoe, readFileSync(shoe, 'utf8').replace('(value >>> 0) %', '(value & 127) %'));
  const runCopy = (...args) =>
    spawnSync(process.execPath, ['dist/lib/cli/main.js', ...args], { cwd: folder, encoding: 'utf8' });

  const { status, stdout } = runCopy('lab-pack', 'pack', ...configIn(folder, { table: ONE_DECK }), ...SMALL);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^FAILED Shoes of 1 deck: Every card in every position$[^]*^FAILED Files: Checksums$/m,
  );
  expect(readFileSync(join(folder, 'pack/index.html'), 'utf8')).toContain('Do not submit this pack');
  expect(runCopy('checksums')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('FAILED dist/lib/engine/shoe.js is not as the build left it.'),
  });
});

test('a folder that holds anything, and a file, are left alone', () => {
  const folder = temporaryFolder();
  const file = join(folder, 'index.html');
  writeFileSync(file, 'mine');
  expect(run(['lab-pack', folder])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not empty'),
  });
  expect(run(['lab-pack', file])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Cannot write/),
  });
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['index.html'], 'mine']);
});
