import { RemoteAdapter } from '../../../src/client/adapters/remote.ts';
import { FairnessMonitor } from '../../../src/client/fairness/monitor.ts';
import { adapterContract } from '../../client/adapters/contract.ts';
import { serversOnAnyDatabase } from '../support/databases.ts';

const start = serversOnAnyDatabase();

adapterContract('the remote adapter and the server', async ({ cards, balance, table }) => {
  const server = await start({ config: { table } });
  const { token } = await server.mint({ cards, balance });
  const remote = new RemoteAdapter({ apiUrl: server.url, token, onStatus() {} });
  return new FairnessMonitor(remote, { seedWords: () => '', onAlarm() {} });
});
