import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { FileError } from '../l10n/entry.ts';
import { knownLanguage } from '../locale/language.ts';
import { notBlank } from './options.ts';
import type { ExportOptions, FolderOptions, ImportOptions } from './locale-run.ts';
import { printable } from './output.ts';

const FILE = 'a .xlf, .po, .csv, .xlsx or .json file';

export function localeCommand(): Command {
  const locale = new Command('locale')
    .description('export, import and check translations')
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table locale export hu hu.xlsx\n  blackjack-table locale import hu hu.xlsx',
    );
  locale
    .command('export')
    .description('write a file for a translator, with the English, notes and limits')
    .addArgument(languageArgument())
    .argument('<file>', FILE)
    .addOption(dirOption())
    .addOption(new Option('--xliff <version>', 'the XLIFF version').choices(['1.2', '2.0']).default('1.2'))
    .action((language: string, file: string, options: ExportOptions) =>
      running((work) => work.exportLanguage(language, file, options)),
    );
  locale
    .command('import')
    .description("take a translator's file into a language, new or old")
    .addArgument(languageArgument())
    .argument('<file>', FILE)
    .addOption(dirOption())
    .option(
      '--encoding <name>',
      'the code page of a file that is not Unicode, such as windows-1250',
      notBlank,
    )
    .option('--column <name>', "the translations' column, by its heading or its letter", notBlank)
    .option('--sheet <name>', "the workbook's sheet", notBlank)
    .option('--ignore-language', 'take a file that says it is in another language')
    .option('--accept-review', 'take entries that are marked for review')
    .option('--accept-outdated', 'take entries whose English has changed since the export')
    .option('--strict', 'change nothing, and fail, if any entry would be left out')
    .action((language: string, file: string, options: ImportOptions) =>
      running((work) => work.importLanguage(language, file, options)),
    );
  locale
    .command('check')
    .description('name each fault in every language, with its fix')
    .addOption(dirOption())
    .action((options: FolderOptions) =>
      running((work) => {
        if (!work.checkLanguages(options)) process.exitCode = 1;
      }),
    );
  return locale;
}

function languageArgument(): Argument {
  return new Argument('<lang>', 'a language code, such as hu or pt-BR').argParser((text) => {
    const code = knownLanguage(text);
    if (code) return code;
    throw new InvalidArgumentError('It must be the code of a known language, such as hu or pt-BR.');
  });
}

function dirOption(): Option {
  return new Option('--dir <dir>', 'the folder of LANG.json files').default('locales').argParser(notBlank);
}

async function running(task: (work: typeof import('./locale-run.ts')) => void): Promise<void> {
  try {
    task(await import('./locale-run.ts'));
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    // Exiting at once would cut off a long report that is still on its way down a pipe.
    console.error(printable(error.message));
    process.exitCode = 1;
  }
}
