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

export async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export function postgresUser() {
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  return process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
}

const runProgram = (name, ...args) => promisify(execFile)(join(binaries, name), args);

/** Dumps a database, and gives a function that loads the dump into an empty one. */
export async function backUp(url) {
  const { stdout } = await runProgram('pg_dump', url);
  return (empty) => {
    const loading = runProgram('psql', '--set=ON_ERROR_STOP=1', empty);
    loading.child.stdin.end(stdout);
    return loading;
  };
}

/** As in a failover: every connection is cut, and one that is opened while it is read-only stays so. */
export async function setReadOnly(url, readOnly) {
  const name = new URL(url).pathname.slice(1);
  const cut = `select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`;
  const change = `alter database ${name} set default_transaction_read_only = ${readOnly}`;
  await runProgram('psql', new URL('template1', url).href, '-c', change, ...(readOnly ? ['-c', cut] : []));
}

/**
 * A throw-away PostgreSQL on loopback. Unless `durable`, a commit does not wait for the disk.
 * It takes a second or two to start, so a test that does not crash it uses the run's shared one.
 */
export async function startPostgres({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'blackjack-postgres-'));
  const user = postgresUser();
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
