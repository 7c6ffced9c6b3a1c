import { Command, InvalidArgumentError, Option } from 'commander';
import { NEVER_CHECKED, notMet, RULES, type Breach, type Findings } from '../conformance/findings.ts';
import { checkServer } from '../conformance/check-server.ts';
import { OperatorError } from '../server/operator-error.ts';
import { wholeNumberFrom } from './options.ts';
import { counted, printable } from './output.ts';

const MAX_ROUNDS = 1000;
const MAX_BREACHES_SHOWN = 10;
const MAX_FIELDS_SHOWN = 20;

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
    .option('--origin <url>', 'where the page is hosted, for CORS', parseOrigin, 'https://games.example')
    .addHelpText('after', '\nExample:\n  blackjack-table check-server http://127.0.0.1:8080 --token "$TOKEN"')
    .action(async (address: string, options: Options) => {
      // Checked here because commander quotes a value that it refuses, and either may hold the token.
      const url = webUrl(address);
      if (!url || url.search || url.hash || url.username || url.password) {
        throw new OperatorError(
          'The URL must start with https:// or http://, and hold no password, query or fragment.',
        );
      }
      if (!/^[!-~]+$/.test(options.token))
        throw new OperatorError('The token must be printable ASCII, with no spaces.');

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

function parseOrigin(text: string): string {
  const url = webUrl(text);
  if (!url) throw new InvalidArgumentError('It must start with https:// or http://.');
  return url.origin;
}

export function reportOn(findings: Findings, token: string): string {
  const { breaches, rounds, requests, stopped } = findings;
  const verdict = breaches.length === 0 ? 'No breach' : counted(breaches.length, 'breach', 'breaches');
  const paragraphs = [
    ...Object.entries(RULES).map(([rule, words]) =>
      breachLines(
        `BREACH (${rule}): ${words}`,
        breaches.filter((breach) => breach.rule === rule),
      ),
    ),
    rounds > 0 ? notCheckedLines(findings) : [],
    [
      `${verdict} found in ${counted(rounds, 'round')} and ${counted(requests, 'request')}.`,
      ...(stopped === undefined ? [] : [`The check did not finish. ${stopped}`]),
    ],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => printable(line.replaceAll(token, 'TOKEN'))).join('\n'))
    .join('\n\n');
}

/** A fault that shows again and again is told once, with the first request that showed it. */
function breachLines(heading: string, breaches: readonly Breach[]): string[] {
  if (breaches.length === 0) return [];
  const alike = new Map<string, { first: Breach; times: number }>();
  for (const breach of breaches) {
    const { first = breach, times = 0 } = alike.get(breach.message) ?? {};
    alike.set(breach.message, { first, times: times + 1 });
  }
  const lines = [...alike.values()].slice(0, MAX_BREACHES_SHOWN).flatMap(({ first, times }) => {
    const { method, path, body } = first.request;
    return [
      `  ${first.message}${times > 1 ? ` (${times} times)` : ''}`,
      `    ${method} ${path}${body === undefined ? '' : ` ${body}`} -> ${first.status}`,
    ];
  });
  const more = alike.size - MAX_BREACHES_SHOWN;
  return [heading, ...lines, ...(more > 0 ? [`  And ${more} more.`] : [])];
}

function notCheckedLines(findings: Findings): string[] {
  const missed = notMet(findings);
  const fields = [...findings.otherFields].slice(0, MAX_FIELDS_SHOWN);
  return [
    'Not checked:',
    ...(missed.length > 0 ? [`  Did not come up: ${missed.join(', ')}.`] : []),
    ...(fields.length > 0
      ? [`  Unknown fields, searched only for cards and secrets: ${fields.join(', ')}.`]
      : []),
    `  Beyond this check: ${NEVER_CHECKED}.`,
  ];
}
