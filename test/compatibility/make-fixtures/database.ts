import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeFileSync } from 'node:fs';
import pg from 'pg';
import { openCasino } from '../support/casino.ts';
import { SERVER_CONFIG } from './config.ts';

const ONE_BOX = [1000, 0, 0];

const won = ({ hands }) => hands[0].outcome === 'win';
const ended = (outcome) => (view) => view.hands[0].outcome === outcome;
const settled = ({ phase }) => phase === 'settled';
const allows = (action) => (view) => view.actions.includes(action);

/**
 * Has the release play into an empty PostgreSQL database, until it holds one of everything that can be stored.
 * Gives the dump, and each player's wallet, token and last command.
 */
export async function makeDatabase({ build, databaseUrl, folder }) {
  const engine = await import(build.entryPoint('engine'));
  const { provenShoe } = await import(build.entryPoint('protocol'));
  const sql = new pg.Client(databaseUrl);
  await sql.connect();

  // The table "changed" has other rules by the time that the database is opened again.
  const tables = { ...SERVER_CONFIG.tables, changed: { ...SERVER_CONFIG.tables.changed, rules: {} } };
  const configFile = join(folder, 'earlier.json');
  writeFileSync(configFile, JSON.stringify({ ...SERVER_CONFIG, tables }));
  const casino = await openCasino({ build, place: { databaseUrl }, configFile, folder });
  const operate = (...args) => build.output([...args, '--database-url', databaseUrl]);
  const players = [];

  async function sit(wallet, server, name, token) {
    const player = { wallet, name, token };
    players.push(player);
    const post = async (path, body) => (await casino.send(server, { path, token, body })).body;
    const session = await post('/v1/session', {});
    let { revision } = session;

    async function command(fields) {
      const body = { id: randomUUID(), revision, ...fields };
      const reply = await post('/v1/commands', body);
      if (reply.error) throw new Error(`${name}: ${reply.error.message}`);
      ({ revision } = reply);
      player.lastCommand = body;
      return reply.round;
    }

    /** Reads the account's secret, to find a client seed whose cards take `actions` to a wanted view. */
    async function play(actions, wanted, bets = ONE_BOX) {
      const { rows } = await sql.query('select secret from accounts where player = $1', [name]);
      const { rules } = session.table;
      for (let attempt = 0; ; attempt++) {
        const clientSeed = `seed ${attempt}`;
        const shoe = provenShoe(rules.decks, { serverSeed: rows[0].secret, clientSeed });
        const step = actions.reduce(
          (last, action) => (last.error ? last : engine.act(last.round, action, shoe)),
          engine.deal(rules, bets, shoe),
        );
        if (step.error || !wanted(engine.viewOf(step.round))) continue;
        let round = await command({ type: 'deal', bets, clientSeed });
        for (const action of actions) round = await command({ type: 'act', action });
        return round;
      }
    }
    return { play, command };
  }

  async function until(query) {
    while ((await sql.query(query)).rowCount === 0) await sleep(100);
  }

  async function playOnDemoMoney() {
    const server = await casino.serve('demo');
    async function demo(player, table = 'main', currency = undefined) {
      const { body } = await casino.send(server, {
        path: '/demo/players',
        body: { player, table, currency },
      });
      return sit('demo', server, player, body.token);
    }

    const regular = await demo('settled');
    await regular.play(['split', 'double', 'stand'], settled);
    await regular.play(['double'], won);
    await regular.play(['accept'], ({ hands }) => hands[0].insuranceReturned > 0);
    await regular.play(['accept', 'stand'], won);
    await regular.play(['decline', 'stand'], ended('lose'));
    await regular.play(['accept'], ended('even-money'));
    await regular.play(['split'], settled);
    await regular.play(['hit'], ended('bust'));
    await regular.play(['stand'], ended('push'));
    await regular.play(['hit', 'stand', 'stand', 'double'], settled, [200, 500, 1000]);
    // Enough for a second page of history.
    for (let round = 0; round < 11; round++) await regular.play([], ended('blackjack'), [0, 100, 0]);
    const deposit = { player: 'settled', currency: 'EUR', amount: 12_345 };
    await casino.send(server, { path: '/demo/deposits', body: deposit });

    await (await demo('at-offer')).play([], allows('accept'), [1000, 0, 400]);
    await (await demo('in-play', 'main', 'USD')).play(['split'], allows('double'));
    await (await demo('rules-changed', 'changed')).play([], allows('hit'));
    await (await demo('closed-out', 'closing')).play([], allows('hit'));
    await (await demo('overdue', 'brief')).play([], allows('accept'));
    await (await demo('sitting', 'britain')).play(['double'], won);
    await demo('new', 'every-field');
    await (await demo('timed-out', 'instant')).play([], allows('accept'));
    await until(`select from rounds join payments on round_id = rounds.id
      where ended_by = 'timeout' and paid_at is not null`);

    const voided = await (await demo('voided')).play(['split'], allows('stand'));
    await operate('void', voided.id, '--reason', 'A complaint, "upheld"');
    await until(
      `select from payments where round_id = '${voided.id}' and closes_round and paid_at is not null`,
    );
    const unpaid = await (await demo('void-unpaid')).play(['accept'], allows('stand'));
    const damaged = await (await demo('damaged')).play([], allows('hit'));
    const credited = await (await demo('credited')).play(['stand'], won);
    await server.stop();

    await operate('void', unpaid.id, '--reason', 'Voided with no server running');
    await operate('close', '--table', 'closing');
    await sql.query(`update rounds set staked = 2 where id = $1`, [damaged.id]);
    // As if the server had died after the ledger took the credit, and before it could note that.
    await sql.query('update payments set paid_at = null where round_id = $1', [credited.id]);
  }

  async function playOnOwnWallet() {
    const launches = ['own-open', 'own-owed'].map((player) => ({
      player,
      currency: 'EUR',
      table: 'main',
      operator: 'north',
      walletToken: `token of ${player}`,
      lobbyUrl: 'https://north.example/lobby',
      depositUrl: 'https://north.example/deposit',
    }));
    const server = await casino.serve('own', launches);
    const open = await sit('own', server, 'own-open', await server.nextLine());
    const owed = await sit('own', server, 'own-owed', await server.nextLine());
    await open.play([], allows('split'));
    casino.statusFor = ({ method }) => (method === 'credit' ? 'RS_ERROR_UNKNOWN' : 'RS_OK');
    await owed.play(['double'], won);
    await server.stop();
  }

  async function playOnHub88() {
    const server = await casino.serve('hub88');
    const statuses = {
      'hub-owed win': 'RS_ERROR_UNKNOWN',
      'hub-refused win': 'RS_ERROR_TOKEN_EXPIRED',
      'hub-conflict win': 'RS_ERROR_DUPLICATE_TRANSACTION',
      'hub-by-hand win': 'RS_ERROR_DUPLICATE_TRANSACTION',
      'hub-unheard bet': 'RS_ERROR_UNKNOWN',
      'hub-unheard rollback': 'RS_ERROR_TRANSACTION_DOES_NOT_EXIST',
    };
    casino.statusFor = ({ player, method }) => statuses[`${player} ${method}`] ?? 'RS_OK';
    async function hub88(user) {
      const launch = {
        game_code: 'blackjack',
        operator_id: 7,
        currency: 'EUR',
        user,
        token: `token of ${user}`,
      };
      const { body } = await casino.send(server, { path: '/game/url', body: launch });
      return sit('hub88', server, user, new URL(body.url).searchParams.get('token'));
    }

    const regular = await hub88('hub-open');
    await regular.play(['stand'], won);
    await regular.play(['split'], allows('double'));
    for (const name of ['hub-owed', 'hub-refused', 'hub-conflict'])
      await (await hub88(name)).play(['double'], won);
    await (await hub88('hub-by-hand')).play(['stand'], won);
    const { id } = JSON.parse(await operate('owed', '--player', 'hub-by-hand'));
    await operate('owed', '--settled', id, '--reason', 'Paid by hand');
    const deal = { type: 'deal', bets: ONE_BOX, clientSeed: 'never dealt' };
    await (await hub88('hub-unheard')).command(deal).catch(() => undefined);
    await until(`select from payments where refusal = 'no-such-debit'`);

    // The server dies while the wallet has an opening bet and a double in hand.
    const [betting, doubling] = [await hub88('hub-mid-bet'), await hub88('hub-mid-double')];
    await doubling.play([], allows('double'));
    statuses['hub-mid-bet bet'] = statuses['hub-mid-double bet'] = new Promise(() => undefined);
    const unanswered = Promise.allSettled([
      betting.command(deal),
      sleep(100).then(() => doubling.command({ type: 'act', action: 'double' })),
    ]);
    await until(`select from debits where state = 'intent' having count(*) = 2`);
    await server.stop('SIGKILL');
    await unanswered;
  }

  await playOnDemoMoney();
  await playOnOwnWallet();
  await playOnHub88();
  casino.close();
  await sql.end();
  return { players, dump: dumpOf(databaseUrl) };
}

/** Plain statements with no comment or session setting, which any PostgreSQL and PGlite can run. */
function dumpOf(databaseUrl) {
  const flags = ['--column-inserts', '--rows-per-insert=1000', '--no-owner', '--no-privileges'];
  const env = { ...process.env, PGTZ: 'UTC' };
  return execFileSync('pg_dump', [...flags, databaseUrl], { env, encoding: 'utf8' })
    .replace(/^(--|SET |\\|SELECT pg_catalog\.set_config).*\n/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trimStart();
}
