import { spawnSync } from 'node:child_process';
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
