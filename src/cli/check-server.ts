import { Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumberFrom } from './options.ts';

const MAX_ROUNDS = 1000;

interface Options {
  readonly token: string;
  readonly rounds: number;
  readonly origin: string;
}

export function checkServerCommand(): Command {
  return new Command('check-server')
    .description('play on a test account, and report each breach of the protocol')
    .argument('<url>', 'the address that /v1/session lies under')
    .addOption(
      new Option('--token <token>', 'a test account that nothing else is using; its money is staked')
        .env('BLACKJACK_TOKEN')
        .makeOptionMandatory(),
    )
    .option(
      '--rounds <n>',
      `how many rounds to play, up to ${MAX_ROUNDS}`,
      wholeNumberFrom(1, MAX_ROUNDS),
      40,
    )
    .option('--origin <url>', 'where the page is hosted, for CORS', originFrom, 'https://games.example')
    .addHelpText('after', '\nExample:\n  blackjack-table check-server http://127.0.0.1:8080 --token "$TOKEN"')
    .action(async (address: string, options: Options, command: Command) => {
      // Checked here because commander quotes a value that it refuses, and either may hold the token.
      const url = webUrl(address);
      if (!url || url.search || url.hash || url.username || url.password) {
        command.error(
          'The URL must start with https:// or http://, and hold no password, query or fragment.',
        );
      }
      if (!/^[!-~]+$/.test(options.token))
        command.error('The token must be printable ASCII, with no spaces.');

      const { checkServer } = await import('../conformance/run.ts');
      const { reportOn } = await import('./check-server-report.ts');
      const interrupt = new AbortController();
      process.once('SIGINT', () => {
        console.error('Finishing the round in play. Press Ctrl+C again to leave it open.');
        interrupt.abort();
      });
      console.error(`Playing up to ${options.rounds} rounds…`);
      const findings = await checkServer({ ...options, url: url.href, signal: interrupt.signal });
      console.log(reportOn(findings, options.token));
      if (findings.breaches.length > 0 || findings.stopped !== undefined) process.exitCode = 1;
    });
}

function webUrl(text: string): URL | undefined {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

function originFrom(text: string): string {
  const url = webUrl(text);
  if (!url) throw new InvalidArgumentError('It must start with https:// or http://.');
  return url.origin;
}
