import { Command, InvalidArgumentError } from 'commander';
import * as v from 'valibot';
import {
  checkFiles,
  formatChecksums,
  installedBuild,
  parseChecksums,
  type Checksums,
} from '../server/integrity.ts';
import { OperatorError } from '../server/operator-error.ts';
import { readLines } from './input.ts';
import { counted, printable } from './output.ts';

const TIMEOUT_MS = 30_000;

const AnswerSchema = v.object({
  version: v.string(),
  files: v.record(v.string(), v.nullable(v.string())),
  changed: v.pipe(v.array(v.string()), v.readonly()),
  intact: v.optional(v.boolean()),
});

type Answer = v.InferOutput<typeof AnswerSchema>;

interface Options {
  readonly server?: URL;
  readonly against?: string;
}

export function checksumsCommand(): Command {
  return new Command('checksums')
    .description('check the files that decide outcomes, and print their checksums')
    .option('--server <url>', 'have a running server check its own, through its metrics port', parseServer)
    .option('--against <file>', "also compare them with a list of your own, such as a pack's SHA256SUMS")
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table checksums --server http://127.0.0.1:9090 --against pack/SHA256SUMS',
    )
    .action(async ({ server, against }: Options) => {
      const list = against === undefined ? undefined : await readList(against);
      const { version, files, changed, intact }: Answer = server
        ? await askServer(server)
        : await checkFiles(installedBuild());

      const found = new Map(
        Object.entries(files).flatMap(([name, sum]) => (sum ? [[printable(name), printable(sum)]] : [])),
      );
      process.stdout.write(formatChecksums(found));
      const faults = [
        ...changed.map(
          (name) => `${name} ${files[name] ? 'is not as the build left it' : 'cannot be read'}.`,
        ),
        ...(list ? differences(found, list).map((difference) => `${difference} ${against}.`) : []),
      ];
      if (intact === false) {
        const until =
          changed.length > 0 ? '' : ' until it is restarted, since its files were wrong when it started';
        faults.push(`The server deals no new round${until}.`);
      }
      for (const fault of faults) console.error(printable(`FAILED ${fault}`));
      const verdict =
        faults.length > 0 ? 'the check failed' : `${counted(found.size, 'file')} as they should be`;
      console.error(printable(`Version ${version}: ${verdict}.`));
      if (faults.length > 0) process.exitCode = 1;
    });
}

function parseServer(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL('checksums', text);
  throw new InvalidArgumentError('It must start with http:// or https://.');
}

async function readList(file: string): Promise<Checksums> {
  const lines: string[] = [];
  for await (const line of readLines(file)) lines.push(line);
  const list = parseChecksums(lines.join('\n'));
  if (!list) throw new OperatorError(`${file} is not a list of checksums, as sha256sum writes one.`);
  return list;
}

async function askServer(url: URL): Promise<Answer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error: unknown) => {
    throw new OperatorError(`Cannot reach ${url.origin}`, (error as Error).cause ?? error);
  });
  const answer = v.safeParse(AnswerSchema, await response.json().catch(() => undefined));
  if (!answer.success) {
    throw new OperatorError(
      `${url.origin} answered ${response.status}, and with no checksums. Give the address of a server's --metrics-port.`,
    );
  }
  if (Object.keys(answer.output.files).length === 0)
    throw new OperatorError(`${url.origin} runs from its sources, which have no checksums.`);
  return answer.output;
}

/** A file that only one side has counts too, so that a list which was cut short cannot pass. */
function differences(found: Checksums, list: Checksums): string[] {
  return [...new Set([...list.keys(), ...found.keys()])].flatMap((name) => {
    if (found.get(name) === list.get(name)) return [];
    if (!list.has(name)) return `${name} is not in`;
    return `${name} ${found.has(name) ? 'has another checksum in' : 'is missing, but is in'}`;
  });
}
