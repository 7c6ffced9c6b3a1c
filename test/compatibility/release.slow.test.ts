import { randomUUID } from 'node:crypto';
import { copyFileSync, cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { unsettledTransactions } from '../../src/server/backoffice/owed.ts';
import { unfinishedRounds } from '../../src/server/backoffice/void.ts';
import { openDatabase } from '../../src/server/store/database.ts';
import { temporaryDatabase } from '../server/support/databases.ts';
import { FAULTS } from '../server/support/hub88/faults.ts';
import { startOperator } from '../server/support/operator.ts';
import { actCommand, dealCommand, netOf, newPlayer, playerWith } from '../server/support/player.ts';
import { NO_POSTGRES } from '../server/support/postgres.ts';
import { startServer } from '../server/support/start-server.ts';
import { current, runNode } from './support/build.ts';
import { roundFractions, testUpgrade } from './support/database-suite.ts';
import { temporaryFolder } from './support/temporary-folder.ts';
import { VERSIONS } from './support/fixtures.ts';
import { BUILD_MS, buildRelease } from './support/release.ts';

const TSC = join(current.root, 'node_modules/typescript/bin/tsc');

/** With the fields that the first release had, and no others. */
const WALLET_CALLER = `
import type { Wallet } from 'blackjack-table/server';
export function tryOut(wallet: Wallet) {
  const owner = { player: 'ana', currency: 'EUR', operator: '', walletToken: '' };
  const debit = { ...owner, id: 'debit', roundId: 'round', amount: 100 };
  const payment = { ...debit, id: 'payment', debitId: 'debit', closesRound: true };
  return [wallet.balance(owner), wallet.debit(debit), wallet.credit(payment), wallet.rollback(payment)];
}`;

describe.for(VERSIONS)('a $version database in PGlite', (fixtures) => testUpgrade(fixtures));

describe.for(VERSIONS)('the $version release, built from git', { timeout: 300_000 }, (fixtures) => {
  let release;
  beforeAll(async () => {
    release = await buildRelease(fixtures.json('release.json').commit);
  }, BUILD_MS);

  test('leaves a data folder, when it is killed in mid-round, that opens whole', async () => {
    const [data, copy] = [temporaryFolder(), temporaryFolder()];
    const server = await serveDemo(release, data);
    await release.output(['check-server', server.url, '--token', server.token, '--rounds', '25']);
    const call = (path, body) => request(server.url, server.token, path, body);
    let state = await call('/v1/session', {});
    while (!state.round?.actions.length) {
      const deal = { type: 'deal', bets: [100, 100, 100], clientSeed: 'left open' };
      state = await call('/v1/commands', { ...deal, id: randomUUID(), revision: state.revision });
    }
    await server.stop('SIGKILL');
    cpSync(data, copy, { recursive: true });

    const expected = await resume(release, copy, server.token);

    expect(expected.session.round).toEqual(state.round);
    expect(await resume(current, data, server.token)).toEqual(expected);
  });

  test.skipIf(NO_POSTGRES)(
    'goes on serving while the current server migrates its database and joins it',
    async () => {
      const flags = ['--demo', '--database-url', await temporaryDatabase()];
      const old = await release.serve(flags);
      onTestFinished(() => old.stop());
      const { token } = await request(old.url, '', '/demo/players', { balance: 1_000_000 });
      const seen = [];
      let state = await request(old.url, token, '/v1/session', {});
      async function playInTurns(servers) {
        for (let turn = 0; turn < 40 || state.round.actions.length > 0; turn++) {
          const [action] = state.round?.actions ?? [];
          const command = action
            ? actCommand(state.revision, action)
            : { ...dealCommand(state.revision), clientSeed: 'a' };
          state = await request(servers[turn % servers.length].url, token, '/v1/commands', command);
          expect(state.error).toBeUndefined();
          if (state.round.proof) seen.push(state.round);
        }
      }
      await playInTurns([old]);
      expect((await current.run(['after-restore', ...flags.slice(1)])).stderr).toContain(
        'A server is running',
      );
      const upgraded = await current.serve(flags);
      onTestFinished(() => upgraded.stop());

      await playInTurns([old, upgraded]);

      expect((await request(old.url, token, '/v1/session', {})).balance).toBe(1_000_000 + netOf(seen));
    },
  );

  test.skipIf(NO_POSTGRES)('cannot refund a round of a title that it does not know', async () => {
    const flags = ['--demo', '--database-url', await temporaryDatabase()];
    const old = await release.serve(flags);
    onTestFinished(() => old.stop());
    const tokenAt = async ({ url }, table) =>
      (await request(url, '', '/demo/players', { player: 'ana', table })).token;
    const atClassic = await tokenAt(old, 'main');
    const upgraded = await current.serve(flags);
    onTestFinished(() => upgraded.stop());
    const atSideBets = await tokenAt(upgraded, 'side-bets');
    let state = await request(upgraded.url, atSideBets, '/v1/session', {});
    while (!state.round?.actions.length) {
      const deal = { ...dealCommand(state.revision, [100, 0, 0], { pairs: [50, 0, 0] }), clientSeed: 'a' };
      state = await request(upgraded.url, atSideBets, '/v1/commands', deal);
    }

    const answers = [
      await request(old.url, atClassic, '/v1/session', {}),
      await request(old.url, atClassic, '/v1/commands', actCommand(state.revision, 'stand')),
    ];

    expect(answers.map(({ error }) => error?.code)).toEqual(['unavailable', 'unavailable']);
    const { round, balance } = state;
    expect(await request(upgraded.url, atSideBets, '/v1/session', {})).toMatchObject({ round, balance });
  });

  test.skipIf(NO_POSTGRES)("leaves an operator's abandoned round and owed win alone", async () => {
    const url = await temporaryDatabase();
    const old = await release.serve(['--demo', '--database-url', url]);
    onTestFinished(() => old.stop());
    const faultFor = (kind) => kind === 'win' && FAULTS['answers 500 before applying'];
    const north = await startOperator('north', temporaryFolder(), { faultFor });
    onTestFinished(north.close);
    const database = await openDatabase({ url });
    onTestFinished(() => database.destroy());
    const config = { tables: { main: {}, own: {} }, operators: { north: north.config(['own']) } };
    const upgraded = await startServer({ database, config, sweepEveryMs: 2 ** 30 });
    for (const [user, cards] of [
      ['wins', 'AS 9H KD 9C'],
      ['leaves', 'TS 9H 8D KC'],
    ]) {
      const { token } = await north.launch(upgraded.url, { user });
      await upgraded.arrange(user, { cards });
      await (await playerWith(upgraded, token)).deal();
    }
    await (await newPlayer(upgraded, { cards: 'TS 9H 8D KC' })).deal();
    await upgraded.close();

    await database
      .updateTable('payments')
      .set({ retryAt: new Date(0) })
      .execute();
    await database
      .updateTable('rounds')
      .set({ playOutAt: new Date(0) })
      .execute();

    // The demo's round shows when the release has swept.
    const left = async () => [await unfinishedRounds(database), await unsettledTransactions(database)];
    await expect
      .poll(left, { timeout: 30_000 })
      .toMatchObject([
        [{ operator: 'north', player: 'leaves' }],
        [{ operator: 'north', player: 'wins', attempts: 1 }],
      ]);
  });

  test('finds no fault in the current server with its check-server', async () => {
    const { url, token } = await serveDemo(current, temporaryFolder());

    const { status, stdout } = await release.run(['check-server', url, '--token', token]);

    expect(status, stdout).toBe(0);
  });

  test('passes the current check-server', async () => {
    const { url, token } = await serveDemo(release, temporaryFolder());

    const { status, stdout } = await current.run(['check-server', url, '--token', token]);

    expect(status, stdout).toBe(0);
  });

  test('has no command, argument, flag, choice or default that is gone', async () => {
    async function compare(command) {
      const [released, now] = await Promise.all([release, current].map((build) => helpOf(build, command)));
      // That default now follows --game. The next test shows that it is the same without one.
      const terms = released.terms.filter((term) => !term.startsWith('--rules <json> '));
      expect(now.terms, command.join(' ')).toEqual(expect.arrayContaining(terms));
      for (const name of released.commands) await compare([...command, name]);
      return released;
    }

    expect((await compare([])).commands).toContain('serve');
  });

  test('computes the same returns, and repeats a seeded simulation', async () => {
    const rules = ['--rules', '{"decks":2,"dealerHitsSoft17":true,"doubleAfterSplit":false}'];
    const simulate = [
      'simulate',
      '--rounds',
      '20000',
      '--boxes',
      '3',
      '--seed',
      '21',
      '--threads',
      '1',
      '--json',
    ];
    const figures = async (build) => ({
      table: await build.output(['rtp']),
      exact: JSON.parse(roundFractions(await build.output(['rtp', '--json', ...rules]))),
      simulated: { ...JSON.parse(roundFractions(await build.output(simulate))), roundsPerSecond: 'varies' },
    });

    expect(await figures(current)).toEqual(await figures(release));
  });

  test('exports no value that is gone', async () => {
    for (const name of ['embed', 'engine', 'protocol', 'server']) {
      const script = `console.log(Object.keys(await import(process.argv[1])).join())`;
      const exportsOf = async (build) =>
        (await node(['--input-type=module', '-e', script, build.entryPoint(name)])).trim().split(',');

      expect(await exportsOf(current)).toEqual(expect.arrayContaining(await exportsOf(release)));
    }
  });

  test('has a program written against it compile and run the same on the current build', async () => {
    const [expected, actual] = await Promise.all(
      [release, current].map((build) => runProgram(build, fixtures.path('program.ts'))),
    );

    expect(expected).toContain('"embed"');
    expect(actual).toBe(expected);
  });

  test('has a program that calls its own wallet compile on the current build', async () => {
    const program = join(temporaryFolder(), 'program.ts');
    writeFileSync(program, WALLET_CALLER);

    expect(await runProgram(current, program)).toBe('');
  });
});

async function request(url, token, path, body) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const options = body ? { headers, method: 'POST', body: JSON.stringify(body) } : { headers };
  return (await fetch(url + path, options)).json();
}

async function serveDemo(build, data) {
  const server = await build.serve(['--demo', '--data', data]);
  onTestFinished(() => server.stop());
  const { token } = await request(server.url, '', '/demo/players', { balance: 10_000_000 });
  return { ...server, token };
}

/** All that a build shows of a data folder, and how its open round then ends. */
async function resume(build, data, token) {
  const server = await serveDemo(build, data);
  const call = (path, body) => request(server.url, token, path, body);
  const session = await call('/v1/session', {});
  const history = await call('/v1/history');
  const now = new Date().toISOString();
  let last = session;
  while (last.round.actions.length > 0) {
    const action = last.round.actions.includes('decline') ? 'decline' : 'stand';
    last = await call('/v1/commands', { type: 'act', action, id: randomUUID(), revision: last.revision });
  }
  await server.stop();
  return { session, history, last, exported: await build.output(['export', '--data', data, '--to', now]) };
}

/** The arguments, subcommands and flags in a command's help, each flag with its choices and default. */
async function helpOf(build, command) {
  const help = await build.output([...command, '--help']);
  const [usage] = help.split('\n');
  const section = (name) =>
    (new RegExp(`^${name}:\n((?: .*\n)*)`, 'm').exec(help)?.[1] ?? '').split(/^ {2}(?=\S)/m).slice(1);
  const flags = section('Options').flatMap((entry) => {
    const [flag] = entry.split(/\s{2,}/);
    const notes = /\((?:choices|default|env):.*\)/.exec(entry.replace(/\s+/g, ' '))?.[0] ?? '';
    return [flag, ...notes.split(/[(),] ?/).map((note) => `${flag} ${note}`)];
  });
  const commands = section('Commands')
    .map((entry) => entry.split(' ')[0])
    .filter((name) => name !== 'help');
  return { commands, terms: [usage, ...flags, ...commands] };
}

/** Type-checks and runs a program in a project that has the build as its `blackjack-table`. */
async function runProgram(build, program) {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(build.root, join(cwd, 'node_modules/blackjack-table'), 'junction');
  symlinkSync(join(build.root, 'node_modules/valibot'), join(cwd, 'node_modules/valibot'), 'junction');
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  copyFileSync(program, join(cwd, 'program.ts'));
  await node([TSC, '--strict', '--module', 'nodenext', 'program.ts'], { cwd });
  return node(['program.js'], { cwd });
}

async function node(args, options) {
  const { status, stdout, stderr } = await runNode(args, options);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}
