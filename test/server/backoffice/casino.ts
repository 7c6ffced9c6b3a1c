import { onTestFinished } from 'vitest';
import { findOperator } from '../../../src/server/backoffice/accounts.ts';
import { startOperator } from '../support/operator.ts';
import { CLIENT_SEED, playerWith } from '../support/player.ts';
import { secretFor } from '../support/secrets.ts';
import { temporaryFolder } from '../support/serve-process.ts';

/** True shuffles, since staff's functions know nothing of a test's arranged cards. */
export const ELEVEN = secretFor('5 T 6 T', CLIENT_SEED);
export const TWENTY = secretFor('T 9 T T', CLIENT_SEED);
export const PAIR = secretFor('8 7 8', CLIENT_SEED);

/**
 * A server with the operators north, in Bucharest, and south. A test may set an operator's `fault(kind)`, and
 * `clock.time`, without which the server has the real time.
 */
export async function startCasino(start) {
  const [north, south] = await startNorthAndSouth();
  const config = {
    tables: { main: {}, side: { game: 'side-bets' }, beach: {}, public: { closed: true } },
    defaultTable: 'public',
    operators: {
      north: north.config(['main', 'side'], { timeZone: 'Europe/Bucharest' }),
      south: south.config(['main', 'beach']),
    },
  };
  const clock = {};
  const server = await start({ config, now: () => new Date(clock.time ?? Date.now()) });
  for (const operator of [north, south]) operator.scope = await findOperator(server.database, operator.id);

  async function sit(operator, { secret, ...asked }) {
    const launched = await operator.launch(server.url, asked);
    await server.arrange(launched.user, { secret });
    return { ...launched, ...(await playerWith(server, launched.token)) };
  }
  /** One whole round at a time, of 20 against 19 unless `secret` says otherwise. */
  async function playAt(time, operator, { bet = 1000, ...asked }) {
    clock.time = time;
    const player = await sit(operator, { secret: TWENTY, ...asked });
    await player.deal([bet, 0, 0]);
    return (await player.act('stand')).round.id;
  }
  return { server, database: server.database, config, north, south, clock, sit, playAt };
}

/** Two operators' wallets, which end with the test. */
export function startNorthAndSouth() {
  const folder = temporaryFolder();
  return Promise.all(
    ['north', 'south'].map(async (id) => {
      const operator = await startOperator(id, folder, { faultFor: (kind) => operator.fault?.(kind) });
      onTestFinished(operator.close);
      return operator;
    }),
  );
}
