import type { FastifyInstance } from 'fastify';
import { DemoPlayerSchema, depositDemoMoney, DepositSchema, mintDemoPlayer } from '../demo.ts';
import type { ServerContext } from '../context.ts';
import { answer, bodyOf, invalid } from './refusals.ts';

export function demoRoutes(app: FastifyInstance, context: ServerContext): void {
  app.post('/demo/players', async (request, reply) => {
    const asked = bodyOf(request, DemoPlayerSchema);
    const minted = 'faults' in asked ? asked : await mintDemoPlayer(context, asked.value);
    return answer(reply, 'faults' in minted ? invalid(minted) : minted.value);
  });

  app.post('/demo/deposits', async (request, reply) => {
    const asked = bodyOf(request, DepositSchema);
    const made = 'faults' in asked ? asked : await depositDemoMoney(context, asked.value);
    return answer(reply, 'faults' in made ? invalid(made) : made.value);
  });
}
