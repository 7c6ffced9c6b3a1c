import { describe } from 'vitest';
import { NO_POSTGRES } from '../server/support/postgres.ts';
import { createDatabase } from '../server/support/shared-postgres.ts';
import { testUpgrade } from './support/database-suite.ts';
import { VERSIONS } from './support/fixtures.ts';

describe.for(VERSIONS)('a $version database', (fixtures) =>
  testUpgrade(fixtures, NO_POSTGRES ? undefined : createDatabase),
);
