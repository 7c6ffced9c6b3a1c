import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser.ts';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: { locale: 'en-GB', actionTimeout: 30_000 },
  projects: [
    { name: 'canvas', grepInvert: /@webgl-only/, use: { launchOptions: launchOptions('canvas') } },
    { name: 'webgl', grep: /@webgl/, use: { launchOptions: launchOptions('webgl') } },
  ],
});
