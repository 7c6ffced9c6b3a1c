import { Command } from 'commander';
import { notBlank, reportingFaults } from './database-options.ts';
import { filesOption } from './options.ts';
import type { SiteOptions } from './site-run.ts';

export function siteCommand(): Command {
  return new Command('site')
    .description('write the static site into a folder, for a CDN')
    .argument('<dir>', 'a new or empty folder, or one that this command wrote before', notBlank)
    .option('--config <file>', "the page's config.json")
    .addOption(filesOption())
    .addHelpText('after', '\nExample:\n  blackjack-table site public --config config.json --files brand')
    .action(async (folder: string, options: SiteOptions, command: Command) => {
      const { writeSite } = await import('./site-run.ts');
      await reportingFaults(command, writeSite(folder, options));
    });
}
