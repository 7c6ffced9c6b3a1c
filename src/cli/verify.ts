import { createReadStream } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import * as v from 'valibot';
import { hex32 } from '../protocol/record.ts';

export function verifyCommand(): Command {
  return new Command('verify')
    .description('check the shuffle and the payout of rounds saved from the game history')
    .argument('[file]', 'a round, a page of history, or JSON Lines of either; standard input by default')
    .option(
      '--commitment <hex>',
      'the commitment that you saw before betting on the one round given',
      commitmentFrom,
    )
    .addHelpText('after', '\nExample:\n  blackjack-table verify round.json')
    .action(async (file: string | undefined, { commitment }: { commitment?: string }, command: Command) => {
      const { verifyAll } = await import('./verify-run.ts');
      try {
        const input = file === undefined || file === '-' ? process.stdin : createReadStream(file);
        if (!(await verifyAll(input, commitment))) process.exitCode = 1;
      } catch (error) {
        if (!(error instanceof Error && 'syscall' in error)) throw error;
        command.error(`Cannot read ${file ?? 'standard input'}: ${error.message}`);
      }
    });
}

function commitmentFrom(text: string): string {
  if (!v.is(hex32, text)) throw new InvalidArgumentError('It must be 64 hexadecimal digits.');
  return text;
}
