import { createHash, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { checkServer } from '../../src/conformance/check-server.ts';
import { provenShoe } from '../../src/fairness/shuffle.ts';
import { startProxy } from './proxy.ts';

/** Our server and a player on it. Secrets and seeds are fixed, so each run deals the same cards. */
export async function startCheckedServer(start, { asked, secrets = 'secret', ...options } = {}) {
  // Commands that race may each draw a secret, so once the check has chosen a seed, the secret goes by the round.
  let [drawn, round] = [0, 0];
  const next = () => (round === 0 && drawn++ > 0 ? `before the check ${drawn}` : `${secrets} ${round}`);
  const server = await start({
    newSecret: () => createHash('sha256').update(next()).digest('hex'),
    ...options,
  });
  const { token, player } = await server.mint(asked);
  const { database, ledger } = server;
  const account = database.selectFrom('accounts').where('player', '=', player);
  const context = {
    token,
    nextSecret: async () => (await account.select('secret').executeTakeFirst()).secret,
    redraw: () =>
      database
        .updateTable('accounts')
        .set({ secret: createHash('sha256').update(randomUUID()).digest('hex') })
        .where('player', '=', player)
        .execute(),
    charge: (amount) =>
      ledger.debit({ id: randomUUID(), roundId: randomUUID(), player, currency: 'EUR', amount }),
    async openRound() {
      const round = await database
        .selectFrom('rounds')
        .selectAll()
        .where('accountId', '=', account.select('id'))
        .where('phase', '=', 'open')
        .executeTakeFirst();
      if (!round) return undefined;
      const { rules, bets, cards } = round.record;
      return {
        ...round,
        hidden: cards[2 * bets.filter(Boolean).length + 1],
        next: provenShoe(rules.decks, round)(cards.length),
      };
    },
  };
  async function check({ tamper, rounds = 1, ...plan } = {}) {
    const url = tamper ? await startProxy(server.url, tamper) : server.url;
    return checkServer({
      url,
      token,
      origin: 'https://games.example',
      rounds,
      newClientSeed: () => `seed ${round++}`,
      ...plan,
    });
  }
  return { ...context, server, check };
}

export function testFlaws(start, flaws) {
  test.each(flaws)(
    'catches %s',
    async (_flaw, rule, words, tampering, rounds = 1, table = {}, secrets = undefined) => {
      const context = await startCheckedServer(start, { config: { table }, secrets });
      const { breaches } = await context.check({ tamper: tampering(context), rounds });
      const messages = breaches.filter((breach) => breach.rule === rule).map(({ message }) => message);
      expect(messages).toContainEqual(expect.stringContaining(words));
      expect(await context.openRound()).toBeUndefined();
    },
  );
}
