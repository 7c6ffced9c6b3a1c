// Builds what the slow tests would otherwise build first, so that CI can do it while it installs programs.
import { VERSIONS } from './support/fixtures.ts';
import { buildRelease } from './support/release.ts';

for (const fixtures of VERSIONS) await buildRelease(fixtures.json('release.json').commit);
