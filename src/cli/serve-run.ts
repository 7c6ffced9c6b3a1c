import { readConfig } from '../server/config.ts';
import { demoConfig } from '../server/demo-config.ts';
import { mintDemoPlayer } from '../server/demo.ts';
import type { House } from '../server/house.ts';
import { releaseHolds } from '../server/play/sweep.ts';
import { buildServer } from '../server/server.ts';
import { BUILT_SITE, readSite } from '../server/site.ts';
import { openDatabase } from '../server/store/database.ts';
import { migrate } from '../server/store/migrations.ts';
import { DemoLedger } from '../server/wallet/demo-ledger.ts';
import { placeOf, type DatabaseOptions } from './database-options.ts';

export interface ServeOptions extends DatabaseOptions {
  readonly demo?: true;
  readonly host: string;
  readonly port: number;
  readonly config?: string;
  readonly files?: string;
}

export async function serve(options: ServeOptions): Promise<void> {
  const { demo = false, host, port } = options;
  const config = demo && options.config === undefined ? demoConfig() : await readConfig(options.config);
  const site = await readSite(BUILT_SITE, options.files);
  const place = placeOf(options);
  const database = await openDatabase(place);
  try {
    await migrate(database);
    if (place.folder !== undefined) await releaseHolds(database);
    const server = await buildServer({ config, database, wallet: new DemoLedger(database), site, demo });
    const url = await server.listen(host, port);
    const stopped = stopSignal();
    console.log([`Listening on ${url}`, ...(demo ? await demoLinks(server.house, url) : [])].join('\n'));
    server.house.log.info({ signal: await stopped }, 'stopping');
    await server.close();
  } finally {
    await database.destroy();
  }
}

/** Always the same player, so that a restart shows the balance and the round as they were left. */
async function demoLinks(house: House, url: string): Promise<string[]> {
  const minted = await mintDemoPlayer(house, { player: 'demo' });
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
