import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { test } from 'vitest';
import { dealCommand, httpAdapter, request } from '../server/support/player.ts';

const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** As in a user's shell: without what `npm test` tells its children, and with this project's tools off the path. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|cache))|INIT_CWD|NODE_ENV)/.test(name),
    ),
  ),
  PATH: process.env.PATH.replace(/[^:;]*node_modules[\\/]\.bin[:;]/g, ''),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};
const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout.trim();

const SOURCES = {
  async 'npm pack'(folder) {
    return join(folder, await run('.', 'npm', 'pack', '--silent', '--pack-destination', folder));
  },
  /** A repository of the files as they are now, committed or not. */
  async 'a git address'(folder) {
    const files = (await run('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard')).split(
      '\n',
    );
    for (const file of files.filter(existsSync)) cpSync(file, join(folder, file));
    const git = (...args) =>
      run(folder, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
    await git('init');
    await git('add', '.');
    await git('commit', '--quiet', '--no-gpg-sign', '--message', 'Test');
    return `git+${pathToFileURL(folder).href}`;
  },
};

const PROGRAM = `
  import { mount } from 'blackjack-table/embed';
  import { DEFAULT_RULES } from 'blackjack-table/engine';
  import { commitmentTo } from 'blackjack-table/protocol';
  import { serve } from 'blackjack-table/server';
  export function wrongly(): void {
    // @ts-expect-error
    void serve({ walletName: 'own', wallet: {} });
    // @ts-expect-error
    mount(document.body, { url: '' }).on('roundEnded', ({ staked }) => staked.length);
    // @ts-expect-error
    commitmentTo(DEFAULT_RULES.decks);
  }
  console.log(typeof mount, DEFAULT_RULES.decks, commitmentTo('00'.repeat(32)).slice(0, 8));
`;

test.for(Object.keys(SOURCES))(
  'installed from %s, it serves the game and its imports have types',
  async (source, { expect, onTestFinished }) => {
    const [from, project] = ['source', 'project'].map((name) =>
      mkdtempSync(join(tmpdir(), `blackjack-${name}-`)),
    );
    onTestFinished(() =>
      [from, project].forEach((folder) => rmSync(folder, { recursive: true, maxRetries: 3 })),
    );
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    await run(project, 'npm', 'install', '--omit=dev', '--engine-strict', await SOURCES[source](from));

    // Fastify runs on ajv, which the tests here also use.
    const tools = [...Object.keys(devDependencies), 'esbuild', 'rolldown', 'node-gyp'].filter(
      (name) => name !== 'ajv',
    );
    expect(tools.filter((name) => existsSync(join(project, 'node_modules', name)))).toEqual([]);

    writeFileSync(join(project, 'program.ts'), PROGRAM);
    await run(
      project,
      process.execPath,
      resolve('node_modules/typescript/bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      'program.ts',
    );
    expect(await run(project, process.execPath, 'program.js')).toBe('function 6 66687aad');

    await run(
      project,
      resolve(project, 'node_modules/.bin/blackjack-table'),
      'locale',
      'export',
      'hu',
      'hu.po',
    );
    expect(readFileSync(join(project, 'hu.po'), 'utf8')).toMatch(/Takes another card.*msgid "Hit"/s);

    // In a group of its own, because npx does not pass a signal on.
    const server = spawn('npx', ['--no', 'blackjack-table', 'serve', '--demo', '--port', '0'], {
      cwd: project,
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const closed = once(server, 'close');
    try {
      const [output] = await Promise.race([once(server.stdout, 'data'), closed]);
      expect(String(output)).toMatch(/^Listening on .*\/lobby\//s);
      const [url] = /http\S+/.exec(output);
      const page = await (await fetch(url)).text();
      const script = /<script[^>]* src="\.\/(.+?)"/.exec(page)[1];
      for (const file of [script, 'embed.js', 'lobby/', 'locales/ro.json'])
        expect((await fetch(`${url}/${file}`)).status, file).toBe(200);
      const { token } = (await request(`${url}/demo/players`, null, {})).body;
      expect((await httpAdapter(url, token).send(dealCommand(0))).round.staked).toBe(1000);
    } finally {
      if (server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
      await closed;
    }
  },
);
