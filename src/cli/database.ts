// What the commands that work on a server's database share.
import { hostname, userInfo } from 'node:os';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { findOperator, type AccountFilter } from '../server/backoffice/accounts.ts';
import type { Actor } from '../server/backoffice/audit.ts';
import { startOfDay } from '../locale/time-zones.ts';
import type { RoundFilter } from '../server/backoffice/rounds.ts';
import { isTimeZone } from '../server/operator-config.ts';
import { OperatorError } from '../server/operator-error.ts';
import { databaseUrlFromEnvironment, openDatabase, type DatabaseLocation } from '../server/store/database.ts';
import { FolderInUse, holdsDatabase } from '../server/store/pglite.ts';
import { hasBackOffice, hasTables, migrate } from '../server/store/migrations.ts';
import type { Database } from '../server/store/schema.ts';
import { notBlank } from './options.ts';

const DEFAULT_FOLDER = 'blackjack-data';

export interface DatabaseOptions {
  readonly data?: string;
  readonly databaseUrl?: string;
  /** For a command that sets a server up: it makes the tables where no server can be using the database. */
  readonly create?: true;
}

export function dataOption(): Option {
  // The default is only shown, so that a folder that is asked for can be told from none.
  return new Option(
    '--data <dir>',
    `the folder of the built-in database, PGlite (default: "${DEFAULT_FOLDER}")`,
  )
    .argParser(notBlank)
    .conflicts('databaseUrl');
}

export function databaseUrlOption(): Option {
  return new Option(
    '--database-url <url>',
    'a PostgreSQL database to use instead. With neither flag, DATABASE_URL names one',
  );
}

export function isAmbiguous({ data, databaseUrl }: DatabaseOptions): boolean {
  return (
    (data ?? databaseUrl) === undefined &&
    databaseUrlFromEnvironment() !== undefined &&
    holdsDatabase(DEFAULT_FOLDER)
  );
}

export function databaseLocation(options: DatabaseOptions): DatabaseLocation {
  const { data, databaseUrl: url = databaseUrlFromEnvironment() } = options;
  if (data !== undefined || url === undefined) return { folder: data ?? DEFAULT_FOLDER };
  if (!isAmbiguous(options)) return { url };
  // The variable may be another program's, and the folder may hold rounds and money that is owed.
  console.error(
    `DATABASE_URL is ignored, because the folder ${DEFAULT_FOLDER} holds a database. To use it, give --database-url, or move the folder away.`,
  );
  return { folder: DEFAULT_FOLDER };
}

export interface StaffOptions {
  readonly staff?: string;
}

export function staffOption(): Option {
  return new Option('--staff <name>', 'your name for the audit log (default: your user name)').argParser(
    notBlank,
  );
}

/** Anyone can claim a name, so the entry also keeps the user and the machine. */
export function commandActor({ staff }: StaffOptions): Actor {
  const user = userName();
  return { name: staff ?? user, via: 'command', address: `${user}@${hostname()}` };
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user who has no name.
    return `uid ${process.getuid?.()}`;
  }
}

export interface AccountOptions extends DatabaseOptions, Omit<AccountFilter, 'operator'> {
  readonly operator?: string;
}

export function operatorOption(description = "only this operator's"): Option {
  return new Option('--operator <id>', description).argParser(notBlank);
}

export async function accountFilter(
  database: Database,
  { operator, wallet, player, currency }: AccountOptions,
): Promise<AccountFilter> {
  const scope = operator === undefined ? undefined : await findOperator(database, operator, wallet);
  return { operator: scope, wallet, player, currency };
}

export interface PeriodOptions extends AccountOptions {
  /** A moment, or a day that has no time zone yet. */
  readonly from?: Date | string;
  readonly to?: Date | string;
  readonly timeZone?: string;
  readonly subPartner?: string;
}

/** The options that choose finished rounds, and the database that holds them. */
export function withPeriodOptions(command: Command): Command {
  return command
    .option('--from <time>', 'rounds that finished at this time or later', parseTime)
    .option('--to <time>', 'and before this one. A bare date is the start of that day', parseTime)
    .option(
      '--time-zone <name>',
      "of days, such as Europe/Bucharest. Without it, the operator's own, or UTC",
      parseTimeZone,
    )
    .addOption(operatorOption())
    .option('--sub-partner <id>', "only this casino's, among Hub88's", notBlank)
    .option('--player <name>', "only this player's", notBlank)
    .option('--currency <code>', 'only in this currency', notBlank)
    .option('--wallet <name>', 'only on this wallet, such as hub88 or demo', notBlank)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .hook('preAction', () => checkOrder(command.opts<PeriodOptions>()));
}

/** A day cannot be held against a moment until its time zone is known. */
function checkOrder({ from, to }: Pick<PeriodOptions, 'from' | 'to'>): void {
  if (from && to && typeof from === typeof to && from >= to)
    throw new OperatorError('--to must be later than --from, and is itself left out.');
}

export async function roundFilter(
  database: Database,
  options: PeriodOptions,
): Promise<RoundFilter & { timeZone: string }> {
  const accounts = await accountFilter(database, options);
  const timeZone = options.timeZone ?? accounts.operator?.timeZone ?? 'UTC';
  const [from, to] = [options.from, options.to].map((time) =>
    typeof time === 'string' ? startOfDay(time, timeZone) : time,
  );
  checkOrder({ from, to });
  return { ...accounts, from, to, timeZone, subPartner: options.subPartner };
}

function parseTimeZone(text: string): string {
  if (isTimeZone(text)) return text;
  throw new InvalidArgumentError('It must be the name of a time zone, such as Europe/Bucharest or UTC.');
}

/** A time with no zone is refused: it would mean another moment on another machine. */
export function parseTime(text: string): Date | string {
  const day = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|[+-]\d\d:\d\d))?$/.exec(text)?.[1];
  const time = new Date(text);
  // Date takes 30 February for a day in March.
  if (day && !Number.isNaN(time.getTime()) && new Date(day).toISOString().startsWith(day))
    return text === day ? day : time;
  throw new InvalidArgumentError(
    'It must be a date or a time with its zone: 2026-03-01, or 2026-03-01T00:00+02:00.',
  );
}

/** Unless asked, it never creates or migrates: a mistyped address must not look like one with no rounds. */
export async function withDatabase(
  options: DatabaseOptions,
  work: (database: Database) => Promise<void>,
): Promise<void> {
  const location = databaseLocation(options);
  if (location.folder !== undefined && !holdsDatabase(location.folder) && !options.create) {
    throw new OperatorError(
      `There is no database in ${location.folder}. Give the server's --data or --database-url.`,
    );
  }
  const database = await openDatabase({ ...location, noTimeout: true }).catch((error: unknown) => {
    if (!(error instanceof FolderInUse)) throw error;
    throw new OperatorError(
      `The data folder ${location.folder} is in use. Stop the server, run this command again, and start the server: unfinished rounds are kept. Only on PostgreSQL does it work beside a running server.`,
    );
  });
  try {
    if (options.create) await createTables(database, location);
    if (!(await hasTables(database))) {
      throw new OperatorError(
        'This version of the server has not run on this database. Check the address, or run "serve" first.',
      );
    }
    await work(database);
  } finally {
    await database.destroy();
  }
}

/** For a command that needs the back office's tables, which only a server adds. */
export function withBackOffice(
  options: DatabaseOptions,
  work: (database: Database) => Promise<void>,
): Promise<void> {
  return withDatabase(options, async (database) => {
    if (!(await hasBackOffice(database)))
      throw new OperatorError(
        'This command needs a server of this version to have run on the database. Run "serve" first.',
      );
    await work(database);
  });
}

async function createTables(database: Database, { folder }: DatabaseLocation): Promise<void> {
  const isEmpty = !(await database.introspection.getTables()).some(({ name }) => name === 'accounts');
  if (isEmpty) console.error(`Setting up a new database${folder === undefined ? '' : ` in ${folder}`}.`);
  if (isEmpty || folder !== undefined) await migrate(database);
}
