import { userInfo } from 'node:os';
import { expect, test } from 'vitest';
import { clientOf, withKey } from '../server/console/office.ts';
import { temporaryDatabase } from '../server/support/databases.ts';
import { playerWith } from '../server/support/player.ts';
import { NO_POSTGRES } from '../server/support/postgres.ts';
import { serve } from '../server/support/serve-process.ts';
import { runBeside } from './run.ts';

const jsonLines = ({ stdout }) => stdout.trim().split('\n').map(JSON.parse);

test.skipIf(NO_POSTGRES)('keys, the console and the audit log, from a first key to its removal', async () => {
  const database = ['--database-url', await temporaryDatabase()];
  const run = (...args) => runBeside([...args, ...database]);
  const added = await run('staff', 'add', 'Ioana', '--role', 'admin');
  expect(added.stdout).toMatch(/^staff_\w{64}\n$/);
  const key = withKey(added.stdout.trim());

  const server = serve(['--demo', '--office-port', '0', '--metrics-port', '0', ...database]);
  const url = await server.listening();
  const printed = (pattern) => pattern.exec(server.output.stdout)[1];
  const { call } = clientOf(printed(/Back office: +(http:\/\/127\.0\.0\.1:\d+)\//));
  const page = await call('GET /');
  const script = /src="\.?\/(assets\/[^"]+)"/.exec(page.text)[1];
  expect((await call(`GET /${script}`)).status).toBe(200);
  for (const path of [script, 'console/', `console/${script}`])
    expect((await fetch(`${url}/${path}`)).status).toBe(404);

  const player = await playerWith({ url }, printed(/token=(\S+)/));
  let round;
  do ({ round } = await player.deal([100, 0, 0]));
  while (round.actions.length === 0);
  const [voided, again, misspelt] = await Promise.all([
    run('void', round.id, '--reason', 'Complaint 4411', '--staff', 'Radu'),
    run('staff', 'add', 'ioana', '--role', 'support'),
    run('staff', 'add', 'Dan', '--role', 'support', '--operator', 'nroth'),
  ]);
  expect(voided.status).toBe(0);
  expect(again).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('already has a key'),
  });
  expect(misspelt).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('No operator has'),
  });
  expect(await (await fetch(printed(/Metrics on (\S+)/))).text()).toContain(
    '{currency="EUR",ended_by="void"} 1',
  );
  expect((await call(`GET /api/rounds/${round.id}`, withKey(printed(/demo key: +(\S+)/)))).body.state).toBe(
    'void',
  );

  await call('POST /api/tables/close', key, { reason: 'Maintenance' });
  expect(jsonLines(await run('staff', 'list'))).toMatchObject([
    { name: 'Ioana', role: 'admin', operator: null },
  ]);
  const [, forgotten] = await Promise.all([
    run('staff', 'remove', 'Ioana', '--reason', 'Left'),
    run('pseudonymise', 'nobody', '--reason', 'Request 12'),
  ]);
  expect(forgotten).toMatchObject({ status: 1, stderr: 'No player is named "nobody".\n' });
  expect((await call('GET /api/audit', key)).status).toBe(401);
  const { username } = userInfo();
  expect(jsonLines(await run('audit'))).toMatchObject([
    { action: 'remove-staff', staff: username, via: 'command', reason: 'Left' },
    { action: 'close-table', staff: 'Ioana', via: 'api', reason: 'Maintenance' },
    {
      action: 'void',
      staff: 'Radu',
      reason: 'Complaint 4411',
      address: expect.stringContaining(`${username}@`),
    },
    { action: 'start', details: { version: expect.stringMatching(/\+[\da-f]{12}$/) } },
    { action: 'add-staff', staff: username },
  ]);
  expect(await server.kill('SIGTERM')).toBe(0);
});
