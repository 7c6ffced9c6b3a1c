import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

const DEBIAN = '/usr/lib/postgresql';
const folders = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
  ...(process.env.PATH ?? '').split(delimiter),
];
const binaries = folders.find((folder) => existsSync(join(folder, 'initdb')));

if (!binaries && process.env.REQUIRE_POSTGRES) {
  throw new Error('REQUIRE_POSTGRES is set, and initdb was not found. Install PostgreSQL.');
}

export const NO_POSTGRES = !binaries;
export const POSTGRES = binaries ? 'PostgreSQL' : 'PostgreSQL (skipped: it is not installed)';

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/**
 * A throw-away PostgreSQL on loopback. Unless `durable`, a commit does not wait for the disk.
 * It takes a second or two to start, so a test that does not crash it uses the run's shared one.
 */
export async function startPostgres({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'blackjack-postgres-'));
  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const runWith =
    (exec) =>
    (name, ...args) =>
      exec(join(binaries, name), ['-D', 'data', ...args], { ...user, cwd: folder });
  const run = runWith(execFileSync);

  run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync');
  const port = await freePort();
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=${durable}`;
  const start = () => run('pg_ctl', 'start', '--wait', '--log=log', '-o', settings);
  const crash = () => run('pg_ctl', 'stop', '--wait', '--mode=immediate');
  function close() {
    process.off('exit', close);
    if (existsSync(join(folder, 'data', 'postmaster.pid'))) crash();
    rmSync(folder, { recursive: true, force: true });
  }
  // It would outlive an interrupted run.
  process.once('exit', close);
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start,
    crash,
    /** A crash and its recovery, during which this process goes on. */
    restart: () =>
      runWith(promisify(execFile))(
        'pg_ctl',
        'restart',
        '--wait',
        '--mode=immediate',
        '--log=log',
        '-o',
        settings,
      ),
    close,
  };
}
