import { expect, test } from 'vitest';
import { notMet } from '../../src/conformance/findings.ts';
import { serversOnAnyDatabase } from '../server/support/databases.ts';
import { startCheckedServer, testFlaws } from './checked-server.ts';
import { FIRST_FLAW_OF_EACH_RULE, FLAWS } from './flaws.ts';

const start = serversOnAnyDatabase();

test('our server passes, in every situation that the check knows', async () => {
  // Chosen so that 21 rounds, one more than a page of history, hold every action and outcome.
  const { check } = await startCheckedServer(start, { secrets: 'secret 342' });
  const findings = await check({ rounds: 21 });
  expect(findings).toMatchObject({ breaches: [], stopped: undefined, rounds: 21, otherFields: new Set() });
  expect(notMet(findings.met)).toEqual([]);
});

testFlaws(
  start,
  FLAWS.filter((flaw) => !FIRST_FLAW_OF_EACH_RULE.includes(flaw)),
);
