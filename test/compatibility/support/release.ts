import { exec, execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Build, current } from './build.ts';

/** Outside the checkout, so that the release can never pick up one of today's dependencies. */
const CACHE = join(tmpdir(), `blackjack-releases-${userInfo().username}`);

export const BUILD_MS = 900_000;

/** Builds a commit from git with its own lockfile, once. BLACKJACK_RELEASE names a checkout that is already built. */
export async function buildRelease(commit) {
  const root = process.env.BLACKJACK_RELEASE ?? join(CACHE, commit);
  if (!existsSync(root)) await build(commit, root);
  return new Build(root);
}

async function build(commit, root) {
  const git = { cwd: current.root };
  if (spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], git).status !== 0) {
    throw new Error(
      `This test builds commit ${commit}, which this clone lacks. In a shallow clone, run "git fetch --unshallow".`,
    );
  }
  mkdirSync(CACHE, { recursive: true, mode: 0o700 });
  // It gets its name only once it is whole, so an interrupted build is never used.
  const draft = mkdtempSync(`${root}-`);
  try {
    execFileSync('git', ['archive', '--output', join(draft, 'source.tar'), commit], git);
    // A test runner sets NODE_ENV, which would give a development build.
    const env = { ...process.env, NODE_ENV: undefined };
    await promisify(exec)('tar -xf source.tar && npm run -s setup && npm run -s build', { cwd: draft, env });
    if (!existsSync(root)) renameSync(draft, root);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
