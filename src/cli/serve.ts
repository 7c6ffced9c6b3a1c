import { dirname } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { addDemoKey } from '../server/backoffice/staff.ts';
import { readConfig, type Addresses, type ServerConfig } from '../server/config.ts';
import { demoConfig, createDemoPlayer } from '../server/demo.ts';
import type { ServerContext } from '../server/context.ts';
import { readKeys } from '../server/wallets/hub88/signature.ts';
import { HUB88_WALLET, Hub88Wallet } from '../server/wallets/hub88/wallet.ts';
import { OperatorError } from '../server/operator-error.ts';
import { startServer, type StartOptions } from '../server/start.ts';
import { DEMO_WALLET, DemoLedger } from '../server/wallets/demo-ledger.ts';
import { databaseUrlOption, dataOption, databaseLocation, type DatabaseOptions } from './database.ts';
import { encodingOption } from './input.ts';
import { filesOption, notBlank, wholeNumberFrom } from './options.ts';

interface Options extends DatabaseOptions, Addresses {
  readonly demo?: true;
  readonly config?: string;
  readonly files?: string;
  readonly encoding?: string;
  readonly walletUrl?: string;
  readonly walletKey?: string;
  readonly walletPublicKey?: string;
}

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the game and its real-money API')
    .addOption(new Option('--demo', 'let anyone make a player on demo money').conflicts('walletUrl'))
    .option('--host <host>', 'the address to listen on', notBlank, '127.0.0.1')
    .option('--port <port>', 'the port, or 0 for any free one', wholeNumberFrom(0, 65535), 8080)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .option('--config <file>', 'a JSON file of tables, operators and limits. SIGHUP reloads it')
    .addOption(filesOption())
    .addOption(encodingOption('--config and of the language files in --files'))
    .option(
      '--wallet-url <url>',
      "play on an operator's wallet, through Hub88's Supplier API",
      parseWalletUrl,
    )
    .option('--wallet-key <pem-file>', 'our private key, which signs calls to the wallet')
    .option('--wallet-public-key <pem-file>', "the wallet's public key, which checks its calls to us")
    .option('--metrics-port <port>', 'serve Prometheus metrics on this port', wholeNumberFrom(0, 65535))
    .option('--metrics-host <host>', 'the address to serve them on', notBlank, '127.0.0.1')
    .option(
      '--office-port <port>',
      "serve the back office's console and API on this port",
      wholeNumberFrom(0, 65535),
    )
    .option('--office-host <host>', 'the address to serve them on', notBlank, '127.0.0.1')
    .addHelpText(
      'after',
      '\nExample:\n  blackjack-table serve --demo\n  blackjack-table serve --config operators.json\n  blackjack-table serve --database-url URL --wallet-url URL --wallet-key ours.pem --wallet-public-key theirs.pem',
    )
    .action(async (options: Options, command: Command) => {
      if (command.getOptionValueSource('metricsHost') === 'cli' && options.metricsPort === undefined)
        throw new OperatorError('--metrics-host needs --metrics-port.');
      if (command.getOptionValueSource('officeHost') === 'cli' && options.officePort === undefined)
        throw new OperatorError('--office-host needs --office-port.');
      await serve(options);
    });
}

function parseWalletUrl(text: string): string {
  if (/^https?:\/\/[^?#]+$/i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must start with https:// or http://, and have no query.');
}

async function serve(options: Options): Promise<void> {
  const { demo = false, config: file } = options;
  const read = (): Promise<ServerConfig> => readConfig(file, options.encoding);
  // With no file the signal still ends the server, as when its terminal is closed.
  const onHangUp = file === undefined ? undefined : hangUpSignal();
  const config = demo && file === undefined ? demoConfig() : await read();
  const location = databaseLocation(options);
  const { context, url, metricsUrl, officeUrl, reload, close } = await startServer({
    ...options,
    config,
    configFolder: file && dirname(file),
    location,
    ...(await walletFor(options, config)),
  });
  onHangUp?.(() => void reload(read));
  try {
    const stopped = stopSignal();
    const metrics = metricsUrl === undefined ? [] : [`Metrics on ${metricsUrl}`];
    const links = demo ? await demoLinks(context, url) : [];
    const office = officeUrl === undefined ? [] : await officeLinks(context, officeUrl, demo);
    console.log([`Listening on ${url}`, ...metrics, ...links, ...office].join('\n'));
    const hasRealMoney = options.walletUrl !== undefined || Object.keys(config.operators).length > 0;
    if (hasRealMoney && location.url === undefined)
      context.log.warn(
        'the built-in database does not survive a power cut: use --database-url for real money',
      );
    context.log.info({ signal: await stopped }, 'stopping');
  } finally {
    await close();
  }
}

async function walletFor(
  { demo, walletUrl, walletKey, walletPublicKey }: Options,
  config: ServerConfig,
): Promise<Pick<StartOptions, 'walletName' | 'createWallet' | 'hub88Keys'>> {
  if ((walletUrl ?? walletKey ?? walletPublicKey) === undefined) {
    // No account has the empty name, so without --demo only operators' tokens are accepted.
    return { walletName: demo ? DEMO_WALLET : '', createWallet: (database) => new DemoLedger(database) };
  }
  if (walletUrl === undefined || walletKey === undefined || walletPublicKey === undefined) {
    throw new OperatorError('Give --wallet-url, --wallet-key and --wallet-public-key together.');
  }
  const hub88Keys = await readKeys(walletKey, walletPublicKey);
  const wallet = new Hub88Wallet(walletUrl, hub88Keys.ours, config.limits.walletTimeoutMs);
  return { walletName: HUB88_WALLET, createWallet: () => wallet, hub88Keys };
}

/** Always the same player, so that a restart shows the balance and the round as they were left. */
async function demoLinks(context: ServerContext, url: string): Promise<string[]> {
  if (context.config.defaultTable === '') return ['The demo has no table, since operators list them all.'];
  const created = await createDemoPlayer(context, { player: 'demo' });
  if ('faults' in created) throw new Error(created.faults.join(' '));
  return [
    `Demo lobby:               ${url}/lobby/`,
    `Play for fun:             ${url}/`,
    `Real mode, on demo money: ${url}/?mode=real&token=${created.value.token}`,
  ];
}

async function officeLinks({ database }: ServerContext, url: string, demo: boolean): Promise<string[]> {
  if (!demo) return [`Back office on ${url}/`];
  return [`Back office:              ${url}/`, `Its demo key:             ${await addDemoKey(database)}`];
}

/** Listens from now on, since an unheard SIGHUP ends the process. One that comes before its handler is kept for it. */
function hangUpSignal(): (handler: () => void) => void {
  let missed = false;
  let handle = (): void => void (missed = true);
  process.on('SIGHUP', () => handle());
  return (handler) => {
    handle = handler;
    if (missed) handler();
  };
}

/** The handlers stay, because under npm one Ctrl-C arrives twice. */
function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}
