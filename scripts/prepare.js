// npm runs this for `npm pack` and for an install from git, where there is no build yet.
// Plain JavaScript, because a production install of a clone has no tool to run anything else.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';

const SOURCES = ['src', 'locales', 'scripts', 'assets', 'index.html', 'package.json', 'vite.config.ts'];
const BUILT = ['dist/lib/cli/main.js', 'dist/web/embed.js'];

/** @param {string} path @returns {number} */
function changedAt(path) {
  const stats = statSync(path);
  return stats.isDirectory()
    ? Math.max(...readdirSync(path).map((name) => changedAt(`${path}/${name}`)))
    : stats.mtimeMs;
}

const fresh = BUILT.every(
  (file) => existsSync(file) && changedAt(file) > Math.max(...SOURCES.map(changedAt)),
);
if (!fresh && !process.env.BLACKJACK_TABLE_SETUP) {
  // Standard output is npm's own: `npm pack` prints the file's name there.
  if (existsSync('node_modules/vite')) execSync('npm run -s build', { stdio: ['ignore', 2, 2] });
  else if (process.env.npm_command === 'pack' || process.env.npm_command === 'publish') {
    execSync('npm run -s setup && npm run -s build', { stdio: ['ignore', 2, 2] });
  }
}
