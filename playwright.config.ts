import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser.ts';

const SLOW = /@slow|\.slow\.spec\.ts/;
const canvas = { launchOptions: launchOptions('canvas') };
const webgl = { launchOptions: launchOptions('webgl') };

export default defineConfig({
  testDir: 'test',
  testMatch: '*.spec.ts',
  globalSetup: './test/server/support/shared-postgres.ts',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // One more than the cores, since a test spends part of its time waiting.
  workers: 3,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: { locale: 'en-US', actionTimeout: 30_000 },
  // Without a GPU, WebGL is several times slower. A test runs on it if tagged @webgl-only, or again if tagged @webgl.
  projects: [
    { name: 'canvas', use: canvas, grepInvert: [SLOW, /@webgl-only/] },
    { name: 'webgl', use: webgl, grep: /@webgl-only/, grepInvert: SLOW },
    { name: 'slow-canvas', timeout: 300_000, use: canvas, grep: SLOW, grepInvert: /@webgl-only/ },
    { name: 'slow-webgl', timeout: 300_000, use: webgl, grep: /@webgl(?!-only)/ },
  ],
});
