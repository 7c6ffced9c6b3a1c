import { provenShoe } from '../protocol/fairness.ts';
import { unfinishedRounds, voidByOperator } from '../server/play/operator.ts';
import type { DatabaseOptions } from './database-options.ts';
import { withDatabase } from './with-database.ts';

export function listRounds(options: DatabaseOptions, player?: string): Promise<void> {
  return withDatabase(options, async (database) => {
    const rounds = await unfinishedRounds(database, player);
    for (const round of rounds) console.log(JSON.stringify(round));
    if (rounds.length === 0) console.error('No round is unfinished.');
  });
}

export function voidOne(options: DatabaseOptions, id: string, reason: string): Promise<void> {
  return withDatabase(options, async (database) => {
    const quiet = (): void => undefined;
    const log = { info: quiet, warn: quiet, error: quiet };
    const office = { database, now: () => new Date(), shuffle: provenShoe, log };
    console.log(JSON.stringify(await voidByOperator(office, id, reason)));
    console.error(
      'The round is void. A running server returns its stakes now, and a stopped one when it starts.',
    );
  });
}
