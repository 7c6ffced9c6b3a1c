import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from '@playwright/test';
import { Screenshot } from './screenshot.ts';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Playwright drives only its own build of WebKit, so Debian's is driven over plain WebDriver. */
export async function launchWebKit(driverPath) {
  const port = await freePort();
  // In a process group of its own, so that the display and the browser end with it.
  const driver = spawn('xvfb-run', ['--auto-servernum', driverPath, '--host=127.0.0.1', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
  });
  let base = `http://127.0.0.1:${port}`;

  async function call(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver ${path}: ${value.error}. ${value.message}`);
    return value;
  }
  const find = (selector) => call('/element', { using: 'css selector', value: selector });
  const stop = () => process.kill(-driver.pid);

  try {
    await expect(() => call('/status')).toPass({ timeout: 30_000 });
    const capabilities = { alwaysMatch: { timeouts: { implicit: 30_000 } } };
    base += `/session/${(await call('/session', { capabilities })).sessionId}`;
  } catch (error) {
    stop();
    throw error;
  }

  const evaluate = (run) => call('/execute/sync', { script: `return (${run})()`, args: [] });
  return {
    evaluate,
    goto: (url) => call('/url', { url }),
    /** Each of these waits for its element. */
    click: async (selector) => call(`/element/${(await find(selector))[ELEMENT]}/click`, {}),
    text: async (selector) => call(`/element/${(await find(selector))[ELEMENT]}/text`),
    enterFrame: async (selector) => call('/frame', { id: await find(selector) }),
    leaveFrame: () => call('/frame/parent', {}),
    async screenshot() {
      return new Screenshot(
        Buffer.from(await call('/screenshot'), 'base64'),
        await evaluate(() => innerWidth),
      );
    },
    async close() {
      await call('', undefined, 'DELETE').finally(stop);
    },
  };
}
