import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { freePort, postgresUser } from './postgres.ts';
import { temporaryFolder } from './serve-process.ts';

const program = ['/usr/sbin', ...(process.env.PATH ?? '').split(delimiter)]
  .map((folder) => join(folder, 'pgbouncer'))
  .find(existsSync);

if (!program && process.env.REQUIRE_PGBOUNCER) {
  throw new Error('REQUIRE_PGBOUNCER is set, and pgbouncer was not found. Install it.');
}

export const NO_PGBOUNCER = !program;

/** PgBouncer with its default settings but for the mode, in front of a test's database. It gives the new address. */
export async function behindPgBouncer(databaseUrl, mode, poolSize) {
  const url = new URL(databaseUrl);
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  const port = await freePort();
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${url.port} user=${url.username}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    `pool_mode = ${mode}`,
    `default_pool_size = ${poolSize}`,
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'), { mode: 0o644 });
  const child = spawn(program, [join(folder, 'pgbouncer.ini')], postgresUser());
  const closed = once(child, 'close');
  onTestFinished(() => (child.kill('SIGKILL'), closed));
  let log = '';
  await new Promise((resolve, reject) => {
    child.stderr.on('data', (chunk) => (log += chunk).includes('process up') && resolve());
    void closed.then(() => reject(new Error(`PgBouncer did not start: ${log}`)));
  });
  url.port = port;
  return url.href;
}
