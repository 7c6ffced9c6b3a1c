import { describe } from 'vitest';
import { startPostgresIfInstalled } from '../server/support/postgres.ts';
import { testUpgrade } from './support/database-suite.ts';
import { VERSIONS } from './support/fixtures.ts';

describe.for(VERSIONS)('a $version database', (fixtures) => testUpgrade(fixtures, startPostgresIfInstalled));
