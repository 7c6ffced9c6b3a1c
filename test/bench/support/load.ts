import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { total } from '../../../src/engine/hand.ts';
import { actCommand, dealCommand } from '../../server/support/player.ts';
import { startPostgres } from '../../server/support/postgres.ts';
import { ask, COMMAND, listening } from '../../server/support/child-process.ts';

export const PLAYERS = 500;
export const BALANCE = 1_000_000_000;

/** Gives `work` a PostgreSQL that syncs each commit, and ways to start servers. All are stopped afterwards. */
export async function onBench(work) {
  const folder = mkdtempSync(join(tmpdir(), 'blackjack-bench-'));
  const postgres = await startPostgres({ durable: true });
  process.once('exit', postgres.close).once('SIGINT', () => process.exit(130));
  const children = [];
  async function start(args) {
    children.push(await listening(args));
    return children.at(-1).url;
  }
  function serve(url, flags, settings = {}) {
    const config = join(folder, `config-${children.length}.json`);
    // Every player has one address here, and never stops to think.
    const limits = { requestsPerToken: 1e9, requestsPerAddress: 1e9 };
    writeFileSync(config, JSON.stringify({ limits, ...settings }));
    return start([COMMAND, 'serve', '--port', '0', '--config', config, '--database-url', url, ...flags]);
  }
  console.log(
    `\n${cpus().length} × ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)} before`,
  );
  try {
    await work({ url: postgres.url, folder, start, serve });
  } finally {
    await Promise.all(children.map((child) => child.kill()));
    rmSync(folder, { recursive: true });
  }
}

export async function everyPlayer(make) {
  const made = [];
  for (let index = 0; index < PLAYERS; index++) made.push(await make(index));
  return made;
}

export const demoTokens = (url) =>
  everyPlayer(
    async (index) => (await ask(`${url}/demo/players`, '', { player: `p${index}`, balance: BALANCE })).token,
  );

/** Gives a function that sends this player's next command: one box, doubling 10 and 11, and hitting below 15. */
export async function playerAt(url, token) {
  let table = await ask(`${url}/v1/session`, token, {});
  return async () => {
    const { revision, round } = table;
    const command =
      round?.actions.length > 0
        ? actCommand(revision, choiceIn(round))
        : { ...dealCommand(revision), clientSeed: 'bench' };
    table = await ask(`${url}/v1/commands`, token, command);
    if (table.error) throw new Error(table.error.message);
  };
}

function choiceIn({ actions, hands, active }) {
  if (actions.includes('decline')) return 'decline';
  const points = total(hands[active].cards);
  if (actions.includes('double') && (points === 10 || points === 11)) return 'double';
  return points < 15 ? 'hit' : 'stand';
}

/**
 * Each load is a list of callers, which all call again as soon as they are answered. The loads take turns,
 * so that whatever else the machine is doing falls on all of them. The first turn warms up and is dropped.
 */
export async function inTurns(loads, { turns, seconds }) {
  const measured = Object.fromEntries(Object.keys(loads).map((name) => [name, []]));
  for (let turn = 0; turn <= turns; turn++) {
    for (const [name, callers] of Object.entries(loads)) measured[name].push(await drive(callers, seconds));
  }
  return Object.fromEntries(Object.entries(measured).map(([name, runs]) => [name, summaryOf(runs.slice(1))]));
}

async function drive(callers, seconds) {
  const times = [];
  const began = performance.now();
  await Promise.all(
    callers.map(async (call) => {
      for (let sent = began; sent < began + 1000 * seconds;) {
        await call();
        const answered = performance.now();
        times.push(answered - sent);
        sent = answered;
      }
    }),
  );
  return { times, rate: (1000 * times.length) / (performance.now() - began) };
}

function summaryOf(runs) {
  const times = Float64Array.from(runs.flatMap((run) => run.times)).sort();
  const rates = runs.map(({ rate }) => rate);
  const at = (fraction) => times[Math.floor(fraction * times.length)].toFixed(1);
  return { rates, rate: mean(rates), latency: `median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms` };
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

export function printRates(results, yardstick) {
  for (const [name, { rate, rates, latency }] of Object.entries(results)) {
    const ratios = rates.map((each, turn) => each / results[yardstick].rates[turn]);
    const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)} by turn`;
    const ratio =
      name === yardstick ? '' : `; ${(rate / results[yardstick].rate).toFixed(2)} of the first (${range})`;
    console.log(`  ${name.padEnd(24)} ${rate.toFixed(0).padStart(5)} a second, ${latency}${ratio}`);
  }
}
