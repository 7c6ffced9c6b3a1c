import type { FastifyInstance } from 'fastify';
import { DemoPlayerSchema, DepositSchema, depositDemoMoney, mintDemoPlayer } from '../demo.ts';
import type { House } from '../house.ts';
import { answer, bodyOf, invalid } from './refusals.ts';

export function demoRoutes(app: FastifyInstance, house: House): void {
  app.post('/demo/players', async (request, reply) => {
    const asked = bodyOf(request, DemoPlayerSchema);
    const minted = 'faults' in asked ? asked : await mintDemoPlayer(house, asked.value);
    return answer(reply, 'faults' in minted ? invalid(minted) : minted.value);
  });

  app.post('/demo/deposits', async (request, reply) => {
    const asked = bodyOf(request, DepositSchema);
    const made = 'faults' in asked ? asked : await depositDemoMoney(house, asked.value);
    return answer(reply, 'faults' in made ? invalid(made) : made.value);
  });
}
