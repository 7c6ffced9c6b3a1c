import { describe, expect, test } from 'vitest';
import { NO_POSTGRES, POSTGRES } from '../support/postgres.ts';
import { runCampaign } from './campaign.ts';
import { TABLES } from './tables.ts';
import { FAULTS } from '../support/hub88/faults.ts';

const LIMIT_MS = 240_000;

describe.skipIf(NO_POSTGRES)(`two servers on ${POSTGRES}`, () => {
  test(
    'agree with the wallet to the unit after its faults, outages, kills and a crash of the database',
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
      expect(Object.keys(result.roundsByTable).sort()).toEqual(Object.keys(TABLES).sort());
      expect(Math.min(result.resumedAtOtherTable, result.sideReturned)).toBeGreaterThan(0);
      expect(Object.keys(result.faults).sort()).toEqual(Object.keys(FAULTS).sort());
    },
    LIMIT_MS + 30_000,
  );
});
