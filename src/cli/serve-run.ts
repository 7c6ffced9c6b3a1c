import type { Addresses } from '../server/addresses.ts';
import { readConfig, type ServerConfig } from '../server/config.ts';
import { demoConfig } from '../server/demo-config.ts';
import { mintDemoPlayer } from '../server/demo.ts';
import type { ServerContext } from '../server/context.ts';
import { faultsInScale } from '../server/wallets/hub88/scale.ts';
import { readKeys } from '../server/wallets/hub88/signature.ts';
import { HUB88_WALLET, Hub88Wallet } from '../server/wallets/hub88/wallet.ts';
import { OperatorError, unusable } from '../server/operator-error.ts';
import { start, type Plan } from '../server/start.ts';
import { DEMO_WALLET, DemoLedger } from '../server/wallets/demo-ledger.ts';
import { placeOf, type DatabaseOptions } from './database-options.ts';

export interface ServeOptions extends DatabaseOptions, Addresses {
  readonly demo?: true;
  readonly config?: string;
  readonly files?: string;
  readonly walletUrl?: string;
  readonly walletKey?: string;
  readonly walletPublicKey?: string;
}

export async function serve(options: ServeOptions): Promise<void> {
  const { demo = false } = options;
  const config = demo && options.config === undefined ? demoConfig() : await readConfig(options.config);
  const place = placeOf(options);
  const { context, url, metricsUrl, close } = await start({
    ...options,
    config,
    place,
    ...(await walletFor(options, config)),
  });
  try {
    const stopped = stopSignal();
    const metrics = metricsUrl === undefined ? [] : [`Metrics on ${metricsUrl}`];
    console.log(
      [`Listening on ${url}`, ...metrics, ...(demo ? await demoLinks(context, url) : [])].join('\n'),
    );
    if (options.walletUrl !== undefined && place.url === undefined)
      context.log.warn(
        'the built-in database does not survive a power cut: use --database-url for real money',
      );
    context.log.info({ signal: await stopped }, 'stopping');
  } finally {
    await close();
  }
}

async function walletFor(
  { demo, walletUrl, walletKey, walletPublicKey }: ServeOptions,
  config: ServerConfig,
): Promise<Pick<Plan, 'walletName' | 'walletOn' | 'hub88Keys'>> {
  if ((walletUrl ?? walletKey ?? walletPublicKey) === undefined) {
    // No account has the empty name, so without --demo every token is refused.
    return { walletName: demo ? DEMO_WALLET : '', walletOn: (database) => new DemoLedger(database) };
  }
  if (walletUrl === undefined || walletKey === undefined || walletPublicKey === undefined) {
    throw new OperatorError('Give --wallet-url, --wallet-key and --wallet-public-key together.');
  }
  const faults = faultsInScale(config);
  if (faults.length > 0) throw unusable('The configuration', faults);
  const hub88Keys = await readKeys(walletKey, walletPublicKey);
  const wallet = new Hub88Wallet(walletUrl, hub88Keys.ours, config.limits.walletTimeoutMs);
  return { walletName: HUB88_WALLET, walletOn: () => wallet, hub88Keys };
}

/** Always the same player, so that a restart shows the balance and the round as they were left. */
async function demoLinks(context: ServerContext, url: string): Promise<string[]> {
  const minted = await mintDemoPlayer(context, { player: 'demo' });
  if ('faults' in minted) throw new Error(minted.faults.join(' '));
  return [
    `Demo lobby:               ${url}/lobby/`,
    `Play for fun:             ${url}/`,
    `Real mode, on demo money: ${url}/?mode=real&token=${minted.value.token}`,
  ];
}

/** The handlers stay, because under npm one Ctrl-C arrives twice. */
function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}
