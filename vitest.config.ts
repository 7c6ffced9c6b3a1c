import { defineConfig } from 'vitest/config';
import type { ProjectConfig } from 'vitest/node';

const SLOW = 'test/**/*.slow.test.ts';

export default defineConfig({
  test: {
    globalSetup: 'test/server/support/shared-postgres.ts',
    maxWorkers: 2,
    projects: [
      project('quick', { include: ['test/**/*.test.ts'], exclude: [SLOW] }),
      project('slow', { include: [SLOW] }),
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
