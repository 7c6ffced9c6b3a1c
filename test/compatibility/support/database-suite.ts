import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { current } from './build.ts';
import { databaseGauges, metricNames, restoreDatabase } from './restored-database.ts';

const START_MS = 120_000;
/** Fields that a command has gained since, at the ends of its lines. All else must be the same to the byte. */
const ADDED_OUTPUT = {
  report: /,"ggr":-?\d+(?=\}$)/gm,
  void: /,"wallet":"\w+","operator":"\w*"(?=\}$)/gm,
};
const POLLING = { timeout: 30_000, interval: 100 };

/**
 * An upgrade, step by step: the current code opens a release's database, and must do with it what the release did.
 * Each test goes on from the one before, so mend the first that fails.
 * Without `createDatabase`, which gives an empty one on PostgreSQL, it runs on PGlite.
 */
export function testUpgrade(fixtures, createDatabase) {
  const commands = fixtures.json('output/commands.json');
  let folder, postgres, database;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'blackjack-'));
    postgres = await createDatabase?.({ migrated: false });
    const place = postgres ? { databaseUrl: postgres.url } : { data: join(folder, 'data') };
    database = await restoreDatabase({ build: current, fixtures, place, folder });
  }, START_MS);

  afterAll(async () => {
    database?.close();
    await postgres?.drop();
    rmSync(folder, { recursive: true });
  }, START_MS);

  function testCommands(when) {
    test.for(Object.entries(commands[when]))(`prints %s ${when} play`, async ([file, args]) => {
      const printed = (await database.run(args)).replace(ADDED_OUTPUT[args[0]] ?? '', '');
      expect(roundFractions(printed)).toBe(roundFractions(fixtures.text(`output/${file}`)));
    });
  }

  testCommands('before');

  describe.for(['demo', 'own', 'hub88'])('on the %s wallet', (wallet) => {
    const recorded = fixtures.json(`wallets/${wallet}.json`);
    let server;
    beforeAll(async () => {
      server = await database.serve(wallet);
      return () => server.stop();
    }, START_MS);

    test('serves the same tables from the configuration file', async () => {
      const { body } = await database.send(server, { path: '/config.json' });

      expect(body).toMatchObject(fixtures.json('config/server.served.json'));
    });

    test('pays what is owed and ends what is overdue, with no request', async () => {
      const recovery = async () => ({
        gauges: await databaseGauges(server),
        walletCalls: database.walletCalls().map(withoutNewFields),
      });
      await expect.poll(recovery, POLLING).toEqual(recorded.recovery);
    });

    test('gives the same replies, as players come back and play on', async () => {
      for (const { about, request, response } of fixtures.jsonLines(`wallets/${wallet}-replies.jsonl`)) {
        expect(await database.send(server, request), about).toEqual(withNewFields(request, response));
      }
    });

    test('has sent the wallet the same transfers, and no more', () => {
      expect(database.walletCalls().map(withoutNewFields)).toEqual(recorded.walletCalls);
    });

    test.runIf(wallet === 'own')('has named the table and game of each, for stored ones too', () => {
      const rounds = [
        ...fixtures.jsonLines('output/export.jsonl'),
        ...fixtures.jsonLines('output/unfinished.jsonl'),
      ];
      const calls = database.walletCalls().map(({ body }) => body);
      const stored = calls.filter(({ roundId }) => rounds.some(({ id }) => id === roundId));

      expect(stored).not.toEqual([]);
      for (const { roundId, table } of stored)
        expect(table).toBe(rounds.find(({ id }) => id === roundId).table);
      expect(new Set(calls.map(({ game }) => game))).toEqual(new Set(['classic']));
    });

    test('has every metric, with the same type and labels', async () => {
      expect(await metricNames(server)).toEqual(expect.arrayContaining(recorded.metrics));
    });
  });

  test('has sent each owed payment once under its stored id, and never one in conflict', () => {
    const sent = database.walletCalls().map(({ body }) => body.transaction_uuid ?? body.id);
    const owed = fixtures
      .jsonLines('output/owed.jsonl')
      .filter(({ wallet, kind }) => wallet !== 'demo' && kind !== 'bet');

    expect(owed).not.toEqual([]);
    for (const { id, player, standing } of owed) {
      expect(
        sent.filter((other) => other === id),
        player,
      ).toHaveLength(standing === 'conflict' ? 0 : 1);
    }
  });

  testCommands('after');
}

/** The release told a wallet of one's own none of these. */
function withoutNewFields(call) {
  return { ...call, body: { ...call.body, table: undefined, game: undefined, kind: undefined } };
}

/** Hub88's catalogue has gained pictures, and the tables with a reality check, which are `GB` and `MT`, a switch. */
function withNewFields({ path }, response) {
  const table = response.body?.table;
  if (table?.jurisdiction.realityCheckMinutes) {
    const jurisdiction = { ...table.jurisdiction, realityCheckChoice: true };
    return { ...response, body: { ...response.body, table: { ...table, jurisdiction } } };
  }
  if (path !== '/game/list') return response;
  const pictures = { url_thumb: expect.any(String), url_background: expect.any(String) };
  return { ...response, body: response.body.map((game) => ({ ...pictures, ...game })) };
}

/** The last digits of a return to player depend on the order of its sums. */
export function roundFractions(text) {
  return text.replace(/\d\.\d{13,}/g, (fraction) => Number(fraction).toFixed(12));
}
