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
import { startTestWallet } from '../support/hub88/test-wallet.ts';
import { audit, waitForQuiet } from './audit.ts';
import { holdOutage, OUTAGES } from './outages.ts';
import { playOn } from './player.ts';
import { TABLES } from './tables.ts';

const FAULTY_ONE_IN = 10;

const CONFIG = {
  tables: TABLES,
  limits: { walletTimeoutMs: 1000, requestsPerToken: 1e9, requestsPerAddress: 1e9 },
};

/**
 * Plays `rounds` of every title on two servers and one PostgreSQL, with a tenth of wallet calls faulty. At even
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
  const wallet = await startTestWallet({
    faultFor(kind, call) {
      tally.walletCalls++;
      const outage = floor.outage?.(kind, call, wallet.ledger);
      const fault = outage ?? randomFault();
      if (kind === 'rollback' && fault) {
        const id = call.transaction_uuid;
        failures.set(id, (failures.get(id) ?? 0) + 1);
        if (outage || failures.get(id) >= STUCK_AFTER.attempts) wallet.ledger.turnedAway.add(id);
      }
      return fault;
    },
  });
  const postgres = await startPostgres();
  const database = await openDatabase({ url: postgres.url, connections: 2 });
  const config = join(folder, 'config.json');
  writeFileSync(config, JSON.stringify(CONFIG));
  const flags = ['--port', '0', '--config', config, '--database-url', postgres.url, ...wallet.flags(folder)];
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
    Object.assign(floor, { wallet, database, anyServer: (random) => servers[random() % servers.length].url });
    const goOn = () => tally.dealt < rounds || upsetting;
    const playing = Array.from({ length: players }, (_, index) =>
      playOn(floor, index, seededRandom(seed + 2 + index), goOn),
    );
    work = [upset(), ...playing];
    const seen = (await Promise.all(work)).slice(1).flat();
    await waitForQuiet(postgres.url, signal);
    const died = servers.filter((server) => !server.isRunning()).map(() => 'A server ended by itself.');
    const { disagreements, ...books } = await audit(postgres.url, wallet.ledger, seen);
    return {
      ...tally,
      ...books,
      lateBets: wallet.ledger.lateBets,
      disagreements: [...died, ...disagreements],
    };
  } finally {
    clearTimeout(limit);
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    ending.abort();
    await Promise.allSettled(work);
    await Promise.all(servers.map((server) => server.kill()));
    await wallet.close();
    await database.destroy();
    postgres.close();
    rmSync(folder, { recursive: true });
  }
}
