import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { flagsFor, openCasino } from './casino.ts';

const HOUR_MS = 3_600_000;
const TIME = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|\+00)/g;
const ID = /\b(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{64})\b/g;

/**
 * Loads a release's dump as if its servers had stopped an hour ago, and has `build` migrate it.
 * What `run`, `send` and `walletCalls` give is the same at every run, so it can be recorded and compared.
 */
export async function restoreDatabase({ build, fixtures, place, folder }) {
  const dump = fixtures.text('database.sql');
  const dumpedAt = Date.parse(fixtures.json('release.json').dumpedAt);
  const shiftMs = Date.now() - HOUR_MS - dumpedAt;
  await load(shiftTimes(dump, shiftMs), place);
  const casino = await openCasino({ build, place, folder, configFile: fixtures.path('config/server.json') });
  // Only a server migrates, and one with no wallet touches no account.
  await (await casino.serve('none')).stop();

  const storedIds = new Set(dump.match(ID).flatMap((id) => [id, commitmentTo(id)]));

  /** Puts stored times back as they are in the dump, and hides the times and random ids made since. */
  function stableText(text) {
    const newIds = [...new Set(text.match(ID))].filter((id) => !storedIds.has(id));
    return shiftTimes(text, -shiftMs)
      .replace(TIME, (time) => (Math.abs(Date.parse(time) - dumpedAt - HOUR_MS) < HOUR_MS / 2 ? 'NOW' : time))
      .replace(ID, (id) => (storedIds.has(id) ? id : `NEW-${newIds.indexOf(id) + 1}`))
      .replace(/([?&](?:token|pass)=)[\w.-]+/g, '$1NEW');
  }
  const stable = (value) => JSON.parse(stableText(JSON.stringify(value, stableField)));

  return {
    serve: casino.serve,
    close: casino.close,

    async run(args) {
      const shifted = args.map((argument) => shiftTimes(argument, shiftMs));
      return stableText(await build.output([...shifted, ...flagsFor(place)]));
    },

    async send(server, request) {
      return stable(await casino.send(server, request));
    },

    /** The debits, credits and rollbacks that the wallet has been sent, in order for each player. */
    walletCalls() {
      const transfers = casino.calls.filter(({ method }) => method !== 'balance');
      const players = [...new Set(transfers.map(({ player }) => player))].sort();
      return players.flatMap((player) => stable(transfers.filter((call) => call.player === player)));
    },
  };
}

/** The metrics that describe the database, and so show when a server has caught up with it. */
export async function databaseGauges(server) {
  const lines = (await (await fetch(server.metricsUrl)).text()).split('\n');
  return lines.filter((line) => /^blackjack_(payments_owed|open_rounds)/.test(line)).sort();
}

/** Each of the game's metrics with its type, and with each set of label names that it has. */
export async function metricNames(server) {
  const text = await (await fetch(server.metricsUrl)).text();
  const names = text.match(/^(# TYPE blackjack_.*|blackjack_\w+(\{.*\})?)/gm);
  return [...new Set(names.map((name) => name.replace(/="[^"]*"/g, '')))].sort();
}

async function load(sql, { databaseUrl, data }) {
  if (databaseUrl) {
    const client = new pg.Client(databaseUrl);
    await client.connect();
    await client.query(sql).finally(() => client.end());
  } else {
    const { PGlite } = await import('@electric-sql/pglite');
    mkdirSync(data, { recursive: true });
    const pglite = await PGlite.create(join(data, 'database'));
    await pglite.exec(sql).finally(() => pglite.close());
  }
}

function shiftTimes(text, milliseconds) {
  return text.replace(TIME, (time) => new Date(Date.parse(time) + milliseconds).toISOString());
}

function commitmentTo(secret) {
  return createHash('sha256').update(secret, 'hex').digest('hex');
}

/** Keys are sorted so that new ids are met in a fixed order. A sitting's durations grow while a test runs. */
function stableField(key, value) {
  if (key === 'playedMs' || key === 'sinceCheckMs') return Math.round(value / HOUR_MS) * HOUR_MS;
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
