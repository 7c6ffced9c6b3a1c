import { Command, Option } from 'commander';
import { retryPayment, settleByHand, unsettledTransactions } from '../server/backoffice/owed.ts';
import { OperatorError } from '../server/operator-error.ts';
import {
  accountFilter,
  commandActor,
  databaseUrlOption,
  dataOption,
  operatorOption,
  staffOption,
  withDatabase,
  type AccountOptions,
  type StaffOptions,
} from './database.ts';
import { notBlank, uuid } from './options.ts';

interface Options extends AccountOptions, StaffOptions {
  readonly retry?: string;
  readonly settled?: string;
  readonly reason?: string;
}

export function owedCommand(): Command {
  return new Command('owed')
    .description('list the wins, rollbacks and bets that the wallet has not accepted, as JSON Lines')
    .addOption(new Option('--player <name>', "only this player's").conflicts(['retry', 'settled']))
    .addOption(operatorOption())
    .option('--retry <id>', 'send this win or rollback again now, even after a conflict', uuid)
    .addOption(
      new Option('--settled <id>', 'stop sending this one: it was settled by other means')
        .argParser(uuid)
        .conflicts('retry'),
    )
    .option('--reason <text>', 'with --settled, how it was settled, and with --retry, why', notBlank)
    .addOption(staffOption())
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table owed\n  blackjack-table owed --settled ID --reason "Paid by hand, ticket 4411"',
    )
    .action(owed);
}

function owed(options: Options): Promise<void> {
  const { retry, settled, reason } = options;
  if (retry === undefined && (settled === undefined) !== (reason === undefined))
    throw new OperatorError('Give --settled and --reason together.');
  return withDatabase(options, async (database) => {
    const filter = await accountFilter(database, options);
    if (retry) {
      await retryPayment(database, filter.operator, retry, { reason }, commandActor(options));
      console.error('A running server sends it now, and a stopped one when it starts.');
    } else if (settled && reason) {
      await settleByHand(database, filter.operator, settled, { reason }, commandActor(options));
      console.error('It is marked as settled, and will not be sent again.');
    } else {
      const transactions = await unsettledTransactions(database, filter);
      for (const transaction of transactions) console.log(JSON.stringify(transaction));
      if (transactions.length === 0) console.error('Nothing is owed.');
    }
  });
}
