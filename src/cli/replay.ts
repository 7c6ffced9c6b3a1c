import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { Command } from 'commander';
import { refuse, type Refusal } from '../engine/errors.ts';
import { replay } from '../engine/record.ts';
import { viewOf, type RoundView } from '../engine/view.ts';
import { checkJson } from '../validation/check.ts';
import { RecordSchema } from '../protocol/record.ts';
import { readLines } from './lines.ts';

const FAULTS_NAMED = 3;

export function replayCommand(): Command {
  return new Command('replay')
    .description('play recorded rounds and print how each stands')
    .argument('[file]', 'JSON Lines of { rules?, bets, cards, actions }; standard input by default')
    .addHelpText(
      'after',
      `\nExample:\n  echo '{"bets":[1000,0,0],"cards":["AS","9H","KD","9C"],"actions":[]}' | blackjack-table replay`,
    )
    .action(async (file: string | undefined, _options, command: Command) => {
      try {
        await replayAll(file === undefined || file === '-' ? process.stdin : createReadStream(file));
      } catch (error) {
        if (!(error instanceof Error && 'syscall' in error)) throw error;
        command.error(`Cannot read ${file ?? 'standard input'}: ${error.message}`);
      }
    });
}

async function replayAll(input: AsyncIterable<Buffer>): Promise<void> {
  let number = 0;
  for await (const line of readLines(input)) {
    number++;
    const text = line.trim();
    if (text === '') continue;
    let answer = replayLine(text);
    if ('error' in answer) {
      answer = refuse(answer.error.code, `Line ${number}: ${answer.error.message}`);
      console.error(answer.error.message);
      process.exitCode = 1;
    }
    if (!process.stdout.write(`${JSON.stringify(answer)}\n`)) await once(process.stdout, 'drain');
  }
}

function replayLine(text: string): RoundView | Refusal {
  const record = checkJson(RecordSchema, text);
  if ('faults' in record) return refuse('invalid-input', record.faults.slice(0, FAULTS_NAMED).join(' '));
  const step = replay(record.value);
  return 'error' in step ? step : viewOf(step.round);
}
