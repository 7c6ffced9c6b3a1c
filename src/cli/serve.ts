import { Command } from 'commander';
import { databaseUrlOption, dataOption, notBlank, reportingFaults } from './database-options.ts';
import { filesOption, wholeNumberFrom } from './options.ts';
import type { ServeOptions } from './serve-run.ts';

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the game and its real-money API')
    .option('--demo', 'let anyone make a player on demo money')
    .option('--host <host>', 'the address to listen on', notBlank, '127.0.0.1')
    .option('--port <port>', 'the port, or 0 for any free one', wholeNumberFrom(0, 65535), 8080)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .option('--config <file>', 'a JSON file of tables and limits')
    .addOption(filesOption())
    .addHelpText('after', '\nExample:\n  blackjack-table serve --demo')
    .action(async (options: ServeOptions, command: Command) => {
      const { serve } = await import('./serve-run.ts');
      await reportingFaults(command, serve(options));
    });
}
