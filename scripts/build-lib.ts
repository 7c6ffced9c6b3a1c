import { execSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { CHECKSUMS_FILE, formatChecksums } from '../src/server/integrity.ts';
import { outcomeChecksums } from './checksums.ts';

rmSync('dist/lib', { recursive: true, force: true });
// `npm run types` checks the types. Doing it here too would double the wait for `npm start`.
execSync('tsc -p tsconfig.lib.json --noCheck', { stdio: 'inherit' });
chmodSync('dist/lib/cli/main.js', 0o755);
writeFileSync(CHECKSUMS_FILE, formatChecksums(outcomeChecksums(process.cwd())));
