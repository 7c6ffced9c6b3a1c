import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import mime from 'mime';

/** Serves what a build's `site` command writes, as a static host would, with an empty `host.html` beside it. */
export async function hostSite(build, config) {
  const folder = mkdtempSync(join(tmpdir(), 'blackjack-site-'));
  const [site, configFile] = [join(folder, 'site'), join(folder, 'config.json')];
  writeFileSync(configFile, JSON.stringify(config));
  await build.output(['site', site, '--config', configFile]);
  writeFileSync(join(site, 'host.html'), '<!doctype html><body style="height: 95vh">');
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html');
    readFile(join(site, path)).then(
      (body) => response.writeHead(200, { 'content-type': mime.getType(path) }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}

// The rest uses only the documented test hooks, so it drives the page of any release.

export const button = (page, action) => page.locator(`[data-action="${action}"]`);

export async function press(page, action) {
  await button(page, action).click();
  await expect(page.locator('html')).not.toHaveAttribute('data-phase', 'busy', { timeout: 30_000 });
}

export async function deal(page, boxes) {
  if (await button(page, 'new-bet').isVisible()) await press(page, 'new-bet');
  await page.locator('[data-chip="100"]').click();
  for (const box of boxes) await page.locator(`[data-box="${box}"]`).click();
  await press(page, 'deal');
}

/** Takes the first of `preferred` that is allowed, until the round is over. */
export async function finishRound(page, preferred = ['decline', 'stand']) {
  while (!(await button(page, 'new-bet').isVisible())) {
    const allowed = await page
      .locator('[data-action]:enabled:not([aria-disabled="true"])')
      .evaluateAll((buttons) => buttons.map(({ dataset }) => dataset.action));
    await press(
      page,
      preferred.find((action) => allowed.includes(action)),
    );
  }
}

export async function openHistory(page) {
  await button(page, 'settings').click();
  await button(page, 'history').click();
}

/** What the history's "save" link gives for the newest round. */
export async function savedRound(page) {
  await page.locator('[data-check] summary').first().click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'save').first().click()]);
  return JSON.parse(await readFile(await download.path(), 'utf8'));
}

export async function readStorage(page) {
  const [local, session, state] = await page.evaluate(() => [
    { ...localStorage },
    { ...sessionStorage },
    history.state,
  ]);
  const parsed = (storage) =>
    Object.fromEntries(Object.entries(storage).map(([key, value]) => [key, JSON.parse(value)]));
  return { local: parsed(local), session: parsed(session), history: state };
}
