import { describe, expect, test } from 'vitest';
import { NO_POSTGRES, POSTGRES } from '../support/postgres.ts';
import { runCampaign } from './campaign.ts';
import { forHub88, TABLES } from './tables.ts';
import { FAULTS } from '../support/hub88/faults.ts';

const LIMIT_MS = 240_000;

describe.skipIf(NO_POSTGRES)(`two servers on ${POSTGRES}`, () => {
  test(
    "agree with two operators' wallets and Hub88's to the unit after their faults, outages, kills and a crash of the database",
    async () => {
      const result = await runCampaign({
        rounds: 500,
        players: 30,
        kills: 2,
        crashes: 1,
        outagesEach: 1,
        outageMs: 3000,
        seed: 7,
        limitMs: LIMIT_MS,
      });
      expect(result).toMatchObject({ disagreements: [], kills: 2, crashes: 1 });
      expect(Object.values(result.secondsToRecover).flat()).toHaveLength(5);
      expect(result.rounds).toBeGreaterThanOrEqual(500);
      const books = Object.values(result.operators);
      const played = books.flatMap(({ roundsByTable }) => Object.keys(roundsByTable));
      expect(new Set(played.map((name) => name.replace(forHub88(''), '')))).toEqual(
        new Set(Object.keys(TABLES)),
      );
      expect(Object.keys(result.operators)).toEqual(['1', 'north', 'south']);
      for (const { rounds, rollbacks } of books) expect(Math.min(rounds, rollbacks)).toBeGreaterThan(0);
      expect(
        Math.min(result.resumedAtOtherTable, Math.max(...books.map(({ sideReturned }) => sideReturned))),
      ).toBeGreaterThan(0);
      expect(Object.keys(result.faults).sort()).toEqual(Object.keys(FAULTS).sort());
    },
    LIMIT_MS + 30_000,
  );
});
