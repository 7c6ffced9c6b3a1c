import { setMaxListeners } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { STUCK_AFTER } from '../../../src/server/money/payments.ts';
import { openDatabase } from '../../../src/server/store/database.ts';
import { seededRandom } from '../../engine/random-play.ts';
import { startPostgres } from '../support/postgres.ts';
import { COMMAND, listening } from '../support/child-process.ts';
import { FAULTS } from '../support/hub88/faults.ts';
import { LAUNCH, startTestWallet } from '../support/hub88/test-wallet.ts';
import { startOperator } from '../support/operator.ts';
import { audit, waitForQuiet } from './audit.ts';
import { holdOutage, OUTAGES } from './outages.ts';
import { playOn } from './player.ts';
import { forHub88, TABLES } from './tables.ts';

const FAULTY_ONE_IN = 10;

const OPERATORS = ['north', 'south'];

function configFor(operators) {
  const names = Object.keys(TABLES);
  return {
    tables: { ...Object.fromEntries(names.map((name) => [forHub88(name), TABLES[name]])), ...TABLES },
    operators: Object.fromEntries(operators.map((operator) => [operator.id, operator.config(names)])),
    limits: { walletTimeoutMs: 1000, requestsPerToken: 1e9, requestsPerAddress: 1e9 },
  };
}

/**
 * Plays `rounds` of every title on two servers and one PostgreSQL. The players are shared among two operators' HTTP
 * wallets and Hub88's, and have the same names at each. A tenth of wallet calls are faulty. At even
 * steps it kills a server, crashes the database or holds an outage, `outagesEach` times for each kind. The seed
 * fixes each sequence of choices, though not how they interleave.
 */
export async function runCampaign(options) {
  const {
    rounds,
    players,
    kills,
    crashes,
    outagesEach,
    outageMs,
    seed,
    limitMs,
    onUpset = () => {},
  } = options;
  const folder = mkdtempSync(join(tmpdir(), 'blackjack-campaign-'));
  const ending = new AbortController();
  const limit = setTimeout(() => ending.abort(new Error(`The campaign ran for over ${limitMs} ms`)), limitMs);
  const { signal } = ending;
  const interrupt = () => ending.abort(new Error('The campaign was interrupted'));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  setMaxListeners(0, signal);
  const tally = {
    walletCalls: 0,
    faults: {},
    kills: 0,
    crashes: 0,
    secondsToRecover: Object.fromEntries(Object.keys(OUTAGES).map((name) => [name, []])),
    dealt: 0,
    repeats: 0,
    relaunches: 0,
    left: 0,
    moves: 0,
    resumedAtOtherTable: 0,
  };
  const chance = seededRandom(seed);
  const names = Object.keys(FAULTS);
  const floor = { tally, signal, outage: undefined, dealtAt: Array(players).fill(0) };
  const failures = new Map();
  function randomFault() {
    if (chance() % FAULTY_ONE_IN > 0) return undefined;
    const name = names[chance() % names.length];
    tally.faults[name] = (tally.faults[name] ?? 0) + 1;
    return FAULTS[name];
  }
  const faultsOf = (id) => (kind, call) => {
    const { ledger } = wallets[id];
    tally.walletCalls++;
    const outage = floor.outage?.(kind, call, ledger);
    const fault = outage ?? randomFault();
    if (kind === 'rollback' && fault) {
      const payment = call.transaction_uuid;
      failures.set(payment, (failures.get(payment) ?? 0) + 1);
      if (outage || failures.get(payment) >= STUCK_AFTER.attempts) ledger.turnedAway.add(payment);
    }
    return fault;
  };
  // By the id that `--operator` takes.
  const wallets = { [LAUNCH.operator_id]: await startTestWallet({ faultFor: faultsOf(LAUNCH.operator_id) }) };
  for (const id of OPERATORS) wallets[id] = await startOperator(id, folder, { faultFor: faultsOf(id) });
  const ids = Object.keys(wallets);
  const postgres = await startPostgres();
  const database = await openDatabase({ url: postgres.url, connections: 2 });
  const config = join(folder, 'config.json');
  writeFileSync(config, JSON.stringify(configFor(OPERATORS.map((id) => wallets[id]))));
  const flags = [
    '--port',
    '0',
    '--config',
    config,
    '--database-url',
    postgres.url,
    ...wallets[LAUNCH.operator_id].flags(folder),
  ];
  const serve = () => listening([COMMAND, 'serve', ...flags]);
  let servers = [];
  let work = [];
  let upsetting = true;

  async function upset() {
    const order = seededRandom(seed + 1);
    const outages = Object.keys(OUTAGES).flatMap((name) => Array(outagesEach).fill(name));
    const plan = [...Array(kills).fill('kill'), ...Array(crashes).fill('crash'), ...outages]
      .map((what) => ({ what, place: order() }))
      .sort((a, b) => a.place - b.place);
    for (const [index, { what }] of plan.entries()) {
      while (tally.dealt < ((index + 1) * rounds) / (plan.length + 1)) await sleep(5, undefined, { signal });
      if (what === 'kill') {
        const which = order() % servers.length;
        await servers[which].kill();
        tally.kills++;
        servers[which] = await serve();
      } else if (what === 'crash') {
        await postgres.restart();
        tally.crashes++;
      } else {
        tally.secondsToRecover[what].push(
          await holdOutage(what, { floor, databaseUrl: postgres.url, outageMs }),
        );
      }
      onUpset(what, tally);
    }
    upsetting = false;
  }

  try {
    // Both at once on an empty database, so that they race to migrate it.
    servers = await Promise.all([serve(), serve()]);
    Object.assign(floor, { database, anyServer: (random) => servers[random() % servers.length].url });
    const goOn = () => tally.dealt < rounds || upsetting;
    const playing = Array.from({ length: players }, (_, index) =>
      playOn(
        floor,
        { wallet: wallets[ids[index % ids.length]], index, name: `player-${Math.floor(index / ids.length)}` },
        seededRandom(seed + 2 + index),
        goOn,
      ),
    );
    work = [upset(), ...playing];
    const seen = (await Promise.all(work)).slice(1);
    await waitForQuiet(postgres.url, signal);
    const died = servers.filter((server) => !server.isRunning()).map(() => 'A server ended by itself.');
    const audits = await Promise.all(
      ids.map((id, place) =>
        audit(postgres.url, id, wallets[id], seen.filter((_, index) => index % ids.length === place).flat()),
      ),
    );
    return {
      ...tally,
      rounds: audits.reduce((sum, { books }) => sum + books.rounds, 0),
      operators: Object.fromEntries(ids.map((id, place) => [id, audits[place].books])),
      disagreements: [...died, ...audits.flatMap(({ disagreements }) => disagreements)],
    };
  } finally {
    clearTimeout(limit);
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    ending.abort();
    await Promise.allSettled(work);
    await Promise.all(servers.map((server) => server.kill()));
    await Promise.all(Object.values(wallets).map((wallet) => wallet.close()));
    await database.destroy();
    postgres.close();
    rmSync(folder, { recursive: true });
  }
}
