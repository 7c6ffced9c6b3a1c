import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'blackjack-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Starts the built `serve` on a free port. `listening` gives its address. It ends with the test. */
export function serve(args, options) {
  const child = spawn(
    process.execPath,
    [resolve('dist/lib/cli/main.js'), 'serve', '--port', '0', ...args],
    options,
  );
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].on('data', (chunk) => (output[name] += chunk));
  const closed = once(child, 'close');
  async function kill(signal) {
    child.kill(signal);
    return (await closed)[0];
  }
  onTestFinished(() => kill('SIGKILL'));
  return {
    child,
    output,
    kill,
    async listening() {
      if (output.stdout === '') await Promise.race([once(child.stdout, 'data'), closed]);
      const url = /^Listening on (\S+)\n/.exec(output.stdout)?.[1];
      if (!url) throw new Error(`serve did not start: ${output.stderr}`);
      return url;
    },
  };
}
