// Plain JavaScript, because it runs before anything is installed.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`blackjack-table needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

const stamp = 'node_modules/.installed-lockfile';
const lockfile = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockfile) {
  // Tells the prepare script that whoever asked for this install builds next.
  const env = { ...process.env, BLACKJACK_TABLE_SETUP: '1' };
  console.error('Installing the dependencies with npm ci…');
  execSync('npm ci --include=dev --no-audit --no-fund --loglevel=error', { stdio: 'inherit', env });
  writeFileSync(stamp, lockfile);
}
