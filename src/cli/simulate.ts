import { availableParallelism } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { BOXES } from '../engine/rules.ts';
import { rulesOption, wholeNumberFrom } from './options.ts';
import type { Run } from './simulation-run.ts';

/** Up to this, every sum in a tally is an exact integer. */
const MAX_ROUNDS = 1e12;
const MAX_THREADS = 256;

type Options = Omit<Run, 'seed'> & { readonly seed?: string; readonly json?: true };

export function simulateCommand(): Command {
  return new Command('simulate')
    .description('play the engine with best play, and compare its return with the exact one')
    .requiredOption('--rounds <n>', 'how many rounds, such as 1000000 or 1e6', wholeNumberFrom(1, MAX_ROUNDS))
    .option('--boxes <n>', `boxes played in each round, 1 to ${BOXES}`, wholeNumberFrom(1, BOXES), 1)
    .option('--seed <text>', 'repeats a run, on any number of threads (default: a new one)', seedFrom)
    .option('--threads <n>', 'worker threads', wholeNumberFrom(1, MAX_THREADS), availableParallelism())
    .addOption(rulesOption())
    .option('--json', 'print { rounds, rtp, standardError, roundsPerSecond, … }')
    .addHelpText('after', '\nExample:\n  blackjack-table simulate --rounds 1e7 --boxes 3 --seed 21')
    .action(async ({ json, seed = crypto.randomUUID().slice(0, 8), ...run }: Options) => {
      const { runSimulation } = await import('./simulation-run.ts');
      const { simulationReport } = await import('./simulation-report.ts');
      const findings = await runSimulation({ ...run, seed }, process.stderr);
      console.log(json ? JSON.stringify(findings) : simulationReport(findings));
    });
}

/** An empty seed is most likely a shell variable that was never set. */
function seedFrom(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}
