import { defineConfig } from 'vitest/config';
import type { ProjectConfig } from 'vitest/node';

const SLOW = 'test/**/*.slow.test.ts';

export default defineConfig({
  test: {
    globalSetup: 'test/server/support/shared-postgres.ts',
    // One more than the cores, since a test spends part of its time waiting.
    maxWorkers: 3,
    projects: [
      project('quick', { include: ['test/**/*.test.ts'], exclude: [SLOW] }),
      project('slow', { include: [SLOW], testTimeout: 600_000 }),
      // The server's quick tests once more, on the database that `npm start` uses.
      project('pglite', {
        include: ['test/server/{http,play,money,store}/*.test.ts'],
        exclude: [SLOW],
        env: { TEST_ON_PGLITE: '1' },
      }),
    ],
  },
});

function project(name: string, files: ProjectConfig): { test: ProjectConfig } {
  return { test: { name, testTimeout: 120_000, hookTimeout: 120_000, ...files } };
}
