import { serversOnAnyDatabase } from '../server/support/databases.ts';
import { testFlaws } from './checked-server.ts';
import { FIRST_FLAW_OF_EACH_RULE, FLAWS } from './flaws.ts';

const start = serversOnAnyDatabase();

testFlaws(
  start,
  FLAWS.filter((flaw) => !FIRST_FLAW_OF_EACH_RULE.includes(flaw)),
);
