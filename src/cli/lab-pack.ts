import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { examine, type SampleSizes } from '../lab/findings.ts';
import { packFiles } from '../lab/pack.ts';
import { checkReturns, readConfig } from '../server/config.ts';
import { OperatorError } from '../server/operator-error.ts';
import { encodingOption } from './input.ts';
import { notBlank, wholeNumberFrom } from './options.ts';
import { counted } from './output.ts';

interface Options extends SampleSizes {
  readonly config?: string;
  readonly encoding?: string;
}

export function labPackCommand(): Command {
  // Smaller samples would leave too few counts in a cell for the chi-square curve, and larger ones too little memory.
  return new Command('lab-pack')
    .description('write the documents for a test laboratory, with tests of fresh samples')
    .addArgument(new Argument('<dir>', 'a new or empty folder').argParser(notBlank))
    .option('--config <file>', "the server's JSON file (default: the classic table alone)")
    .addOption(encodingOption('--config'))
    .option('--bytes <n>', 'raw bytes to test', wholeNumberFrom(1e6, 5e8), 1e7)
    .option('--shoes <n>', 'shoes to test, for each number of decks', wholeNumberFrom(5000, 1e6), 20_000)
    .option('--rounds <n>', 'rounds to simulate, for each game', wholeNumberFrom(1e4, 1e10), 1e6)
    .addHelpText('after', '\nExample:\n  blackjack-table lab-pack pack --config operators.json')
    .action(async (folder: string, options: Options) => {
      const config = await readConfig(options.config, options.encoding);
      checkReturns(config, options.config);
      const cannotWrite = (error: unknown): never => {
        throw new OperatorError(`Cannot write the pack to ${folder}`, error);
      };
      await mkdir(folder, { recursive: true }).catch(cannotWrite);
      if ((await readdir(folder).catch(cannotWrite)).length > 0)
        throw new OperatorError(`${folder} is not empty, and nothing in it was changed. Name a new folder.`);

      const findings = await examine(config.tables, { ...options, onStep: (step) => console.error(step) });
      // Not even a file that has appeared meanwhile is replaced.
      for (const [name, text] of packFiles(findings))
        await writeFile(join(folder, name), text, { flag: 'wx' }).catch(cannotWrite);

      const { failed, suites, games, files } = findings;
      const tests = counted(suites.flatMap(({ results }) => results).length, 'test');
      for (const name of failed) console.log(`FAILED ${name}`);
      console.log(failed.length > 0 ? `${failed.length} of ${tests} failed.` : `All ${tests} passed.`);
      console.log(
        `The pack for ${counted(games.length, 'game')} on version ${files.version} begins at ${join(folder, 'index.html')}`,
      );
      if (failed.length > 0) process.exitCode = 1;
    });
}
