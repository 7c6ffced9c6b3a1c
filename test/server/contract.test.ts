import { adapterContract } from '../client/adapters/contract.ts';
import { onEachDatabase } from './support/databases.ts';
import { httpAdapter } from './support/player.ts';

onEachDatabase((start) => {
  adapterContract('the server', async ({ cards, balance }) => {
    const server = await start();
    return httpAdapter(server.url, (await server.mint({ cards, balance })).token);
  });
});
