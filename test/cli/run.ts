import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const { bin } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Runs the built command, as a user would. */
export function run(args, input = '', env = {}) {
  return spawnSync(process.execPath, [bin['blackjack-table'], ...args], {
    input,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
}

/** The same, while the test's own servers go on answering. */
export function runBeside(args, input = '') {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [bin['blackjack-table'], ...args], (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}
