import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { InvalidArgumentError, Option } from 'commander';
import { OperatorError } from '../server/operator-error.ts';
import { checkEncoding, decodeStream } from '../validation/decode.ts';

export function encodingOption(what: string): Option {
  return new Option(
    '--encoding <name>',
    `the encoding of ${what}, if not UTF-8 and with no byte-order mark`,
  ).argParser((label) => {
    const encoding = checkEncoding(label);
    if ('faults' in encoding) throw new InvalidArgumentError(encoding.faults.join(' '));
    return encoding.value;
  });
}

/** The lines of a file, or of standard input for none or "-", with any line ends, as they arrive. */
export function readLines(file: string | undefined, encoding?: string): AsyncIterable<string> {
  return createInterface({ input: Readable.from(readText(file, encoding)), crlfDelay: Infinity });
}

async function* readText(file: string | undefined, encoding?: string): AsyncGenerator<string> {
  const failure = `Cannot read ${file ?? 'standard input'}`;
  const bytes = file === undefined || file === '-' ? process.stdin : createReadStream(file);
  try {
    for await (const text of decodeStream(bytes, encoding)) {
      if ('faults' in text) throw new OperatorError(`${failure}: ${text.faults.join(' ')}`);
      yield text.value;
    }
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? new OperatorError(failure, error) : error;
  }
}
