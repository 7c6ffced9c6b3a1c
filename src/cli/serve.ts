import { Command, InvalidArgumentError, Option } from 'commander';
import { databaseUrlOption, dataOption, notBlank, reportingFaults } from './database-options.ts';
import { filesOption, wholeNumberFrom } from './options.ts';
import type { ServeOptions } from './serve-run.ts';

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the game and its real-money API')
    .addOption(new Option('--demo', 'let anyone make a player on demo money').conflicts('walletUrl'))
    .option('--host <host>', 'the address to listen on', notBlank, '127.0.0.1')
    .option('--port <port>', 'the port, or 0 for any free one', wholeNumberFrom(0, 65535), 8080)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .option('--config <file>', 'a JSON file of tables and limits')
    .addOption(filesOption())
    .option('--wallet-url <url>', "play on an operator's wallet, through Hub88's Supplier API", walletUrl)
    .option('--wallet-key <pem-file>', 'our private key, which signs calls to the wallet')
    .option('--wallet-public-key <pem-file>', "the wallet's public key, which checks its calls to us")
    .option('--metrics-port <port>', 'serve Prometheus metrics on this port', wholeNumberFrom(0, 65535))
    .option('--metrics-host <host>', 'the address to serve them on', notBlank, '127.0.0.1')
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table serve --demo\n  blackjack-table serve --database-url URL --wallet-url URL --wallet-key ours.pem --wallet-public-key theirs.pem',
    )
    .action(async (options: ServeOptions, command: Command) => {
      if (command.getOptionValueSource('metricsHost') === 'cli' && options.metricsPort === undefined)
        command.error('--metrics-host needs --metrics-port.');
      const { serve } = await import('./serve-run.ts');
      await reportingFaults(command, serve(options));
    });
}

function walletUrl(text: string): string {
  if (/^https?:\/\/[^?#]+$/i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must start with https:// or http://, and have no query.');
}
