import { Command, Option } from 'commander';
import { TITLE_NAMES, type Title } from '../config/titles.ts';
import {
  CHECKS,
  checkWallet,
  type CheckResult,
  type WalletFindings,
} from '../conformance/wallet/check-wallet.ts';
import { parseSecrets } from '../protocol/signature.ts';
import { OperatorError } from '../server/operator-error.ts';
import { notBlank, wholeNumberFrom } from './options.ts';
import { counted } from './output.ts';

const LABELS = { passed: 'ok', fault: 'FAULT', warning: 'WARNING', untested: 'NOT TESTED' };
const INDENT = 12;

interface Options {
  readonly secretEnv: string;
  readonly player: string;
  readonly currency: string;
  readonly walletToken?: string;
  readonly endedToken?: string;
  readonly operator: string;
  readonly table: string;
  readonly game: Title;
  readonly stake: number;
  readonly timeoutMs: number;
}

export function checkWalletCommand(): Command {
  return new Command('check-wallet')
    .description("test an operator's HTTP wallet on a test account, and put its balance back")
    .argument('<url>', "the operator's walletUrl")
    .requiredOption('--secret-env <name>', 'the environment variable that holds the secret', notBlank)
    .requiredOption('--player <name>', 'a test account that nothing else is using', notBlank)
    .requiredOption('--currency <code>', "that account's currency", notBlank)
    .option('--wallet-token <token>', "one of the player's live sessions, if the wallet needs one", notBlank)
    .option('--ended-token <token>', "one of the player's sessions that has ended", notBlank)
    .option('--operator <id>', 'the operator to name in each call', notBlank, 'check-wallet')
    .option('--table <name>', 'the table to name', notBlank, 'main')
    .addOption(new Option('--game <title>', 'the game to name').choices(TITLE_NAMES).default('classic'))
    .option('--stake <amount>', 'the usual debit, in minor units', wholeNumberFrom(1, 1e12), 100)
    .option('--timeout-ms <ms>', 'how long to wait for an answer', wholeNumberFrom(10, 60_000), 5000)
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table check-wallet https://wallet.example/blackjack --secret-env NORTH_SECRET --player test --currency EUR',
    )
    .action(run);
}

async function run(url: string, options: Options): Promise<void> {
  const { secretEnv, operator, player, currency, walletToken, table, game } = options;
  // Checked here because commander quotes a value that it refuses, and either may hold a secret.
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new OperatorError('The URL must start with https:// or http://.');
  if (secretEnv.startsWith('whsec_'))
    throw new OperatorError(
      "--secret-env takes a variable's name, such as NORTH_SECRET, and not the secret.",
    );
  const secrets = parseSecrets(process.env[secretEnv]);
  if ('faults' in secrets) throw new OperatorError(`${secretEnv} ${secrets.faults.join(' ')}`);

  const interrupt = new AbortController();
  process.once('SIGINT', () => {
    console.error('Putting the balance back. Press Ctrl+C again to leave it as it is.');
    interrupt.abort();
  });
  const owner = { operator, player, currency: currency.toUpperCase(), walletToken, table, game };
  const findings = await checkWallet({ ...options, url, secrets: secrets.value, owner }, interrupt.signal);
  console.log(reportOn(findings, options));
  if (findings.stopped !== undefined || findings.results.some(({ result }) => result === 'fault'))
    process.exitCode = 1;
}

export function reportOn(findings: WalletFindings, { endedToken }: Pick<Options, 'endedToken'>): string {
  const { results, calls, stopped, opening } = findings;
  if (opening === undefined) return `Nothing was tested, and no money was moved. ${stopped ?? ''}`;
  const count = (wanted: CheckResult['result']): number =>
    results.filter(({ result }) => result === wanted).length;
  const faults = count('fault') === 0 ? 'No fault' : counted(count('fault'), 'fault');
  const warnings = count('warning') === 0 ? '' : ` and ${counted(count('warning'), 'warning')}`;
  const tested = results.length - count('untested');
  const beyond = [
    ...(endedToken === undefined ? ['a session that has really ended (give --ended-token)'] : []),
    "players' limits, other currencies, a restart of the wallet, and races that are too rare to show in one run",
  ];
  return [
    ...results.flatMap(linesOf),
    ...CHECKS.slice(results.length).map(({ title }) => LABELS.untested.padEnd(INDENT) + title),
    '',
    `Beyond this check: ${beyond.join(', ')}.`,
    '',
    `${faults}${warnings} found in ${tested} of ${CHECKS.length} checks and ${counted(calls, 'call')}.`,
    ...(stopped === undefined ? [] : [`The check did not finish. ${stopped}`]),
    balanceLine(opening, findings.closing),
  ].join('\n');
}

function linesOf({ result, title, message, advice }: CheckResult): string[] {
  const details = message === undefined ? [] : [message, ...(result === 'untested' ? [] : [advice])];
  return [LABELS[result].padEnd(INDENT) + title, ...details.map((line) => ' '.repeat(INDENT) + line)];
}

function balanceLine(opening: number, closing: number | undefined): string {
  if (closing === opening) return `The balance is ${opening}, as it was at the start.`;
  const now = closing === undefined ? 'can no longer be read' : `is now ${closing}`;
  return `THE BALANCE WAS NOT PUT BACK. It was ${opening} at the start, and ${now}. Correct it by hand.`;
}
