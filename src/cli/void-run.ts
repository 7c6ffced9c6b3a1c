import { unfinishedRounds, voidByOperator } from '../server/play/operator.ts';
import type { DatabaseOptions } from './database-options.ts';
import { officeOn, withDatabase } from './with-database.ts';

export function listRounds(options: DatabaseOptions, player?: string): Promise<void> {
  return withDatabase(options, async (database) => {
    const rounds = await unfinishedRounds(database, player);
    for (const round of rounds) console.log(JSON.stringify(round));
    if (rounds.length === 0) console.error('No round is unfinished.');
  });
}

export function voidOne(options: DatabaseOptions, id: string, reason: string): Promise<void> {
  return withDatabase(options, async (database) => {
    console.log(JSON.stringify(await voidByOperator(officeOn(database), id, reason)));
    console.error(
      'The round is void. A running server returns its stakes now, and a stopped one when it starts.',
    );
  });
}
