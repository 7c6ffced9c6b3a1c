import { once } from 'node:events';
import { Command } from 'commander';
import { refuse, type Refusal } from '../engine/errors.ts';
import { replay } from '../engine/record.ts';
import { viewOf, type RoundView } from '../engine/view.ts';
import { checkJson } from '../validation/check.ts';
import { RecordSchema } from '../protocol/record.ts';
import { encodingOption, readLines } from './input.ts';

const MAX_FAULTS_SHOWN = 3;

export function replayCommand(): Command {
  return new Command('replay')
    .description('play recorded rounds and print how each stands')
    .argument(
      '[file]',
      'JSON Lines of { rules?, bets, sideBets?, cards, actions }; standard input by default',
    )
    .addOption(encodingOption('the input'))
    .addHelpText(
      'after',
      `\nExample:\n  echo '{"bets":[1000,0,0],"cards":["AS","9H","KD","9C"],"actions":[]}' | blackjack-table replay`,
    )
    .action((file: string | undefined, { encoding }: { encoding?: string }) =>
      replayAll(readLines(file, encoding)),
    );
}

async function replayAll(lines: AsyncIterable<string>): Promise<void> {
  let number = 0;
  for await (const line of lines) {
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
  if ('faults' in record) return refuse('invalid-input', record.faults.slice(0, MAX_FAULTS_SHOWN).join(' '));
  const step = replay(record.value);
  return 'error' in step ? step : viewOf(step.round);
}
