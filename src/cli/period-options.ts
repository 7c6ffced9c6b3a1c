import { InvalidArgumentError, type Command } from 'commander';
import type { Selection } from '../server/backoffice/period.ts';
import { databaseUrlOption, dataOption, notBlank, type DatabaseOptions } from './database-options.ts';

export type PeriodOptions = Selection & DatabaseOptions;

/** The options that choose finished rounds, and the database that holds them. */
export function withPeriodOptions(command: Command): Command {
  return command
    .option('--from <time>', 'rounds that finished at this time or later', moment)
    .option('--to <time>', 'and before this one. A bare date is the start of that day in UTC', moment)
    .option('--player <name>', "only this player's", notBlank)
    .option('--currency <code>', 'only in this currency', notBlank)
    .option('--wallet <name>', 'only on this wallet, such as hub88 or demo', notBlank)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .hook('preAction', () => {
      const { from, to } = command.opts<Selection>();
      if (from && to && from >= to) command.error('--to must be later than --from, and is itself left out.');
    });
}

/** A time with no zone is refused: it would mean another moment on another machine. */
function moment(text: string): Date {
  const day = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|[+-]\d\d:\d\d))?$/.exec(text)?.[1];
  const time = new Date(text);
  // Date takes 30 February for a day in March.
  if (day && !Number.isNaN(time.getTime()) && new Date(day).toISOString().startsWith(day)) return time;
  throw new InvalidArgumentError(
    'It must be a date or a time with its zone: 2026-03-01, or 2026-03-01T00:00+02:00.',
  );
}
