import { InvalidArgumentError, Option, type Command } from 'commander';
import { OperatorError } from '../server/operator-error.ts';
import type { Place } from '../server/store/database.ts';

export interface DatabaseOptions {
  readonly data: string;
  readonly databaseUrl?: string;
}

export function dataOption(): Option {
  return new Option('--data <dir>', 'the folder of the built-in database, PGlite')
    .default('blackjack-data')
    .argParser(notBlank)
    .conflicts('databaseUrl');
}

export function databaseUrlOption(): Option {
  return new Option('--database-url <url>', 'a PostgreSQL database to use instead');
}

export function placeOf({ data, databaseUrl }: DatabaseOptions): Place {
  return databaseUrl === undefined ? { folder: data } : { url: databaseUrl };
}

export function notBlank(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be blank.');
  return text;
}

export function uuid(text: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError('It must be a UUID, as the list prints it.');
}

/** Ends the command with the message of a fault that the operator can mend, and no stack trace. */
export async function reportingFaults(command: Command, work: Promise<void>): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    command.error(error.message);
  }
}
