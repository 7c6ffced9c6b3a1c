import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { ask, COMMAND } from '../server/support/child-process.ts';
import { demoTokens, everyPlayer, inTurns, onBench, playerAt, PLAYERS, printRates } from './support/load.ts';
import { compareSearches } from './support/searches.ts';
import { runSql, storeRounds } from './support/stored-rounds.ts';

const SIZES = [100_000, 1_000_000];
const TURNS = { turns: 20, seconds: 1.5 };
const READERS = 10;
const PEAK_AT_EXIT =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

await onBench(async ({ url: first, serve }) => {
  const stores = [];
  for (const size of SIZES) {
    await runSql(first, [`create database rounds${size}`]);
    const url = first.replace(/postgres$/, `rounds${size}`);
    const server = await serve(url, ['--demo']);
    const tokens = await demoTokens(server);
    const play = await playerAt(server, tokens[0]);
    for (let command = 0; command < 600; command++) await play();
    // Some rounds are left open, for the search to find.
    for (const token of tokens.slice(1, 21)) await (await playerAt(server, token))();
    await storeRounds(url, size, PLAYERS);
    stores.push({ name: `${size.toLocaleString('en')} rounds`, size, url, server, tokens });
  }

  // The rest takes several times as long.
  if (process.argv.includes('--searches')) return compareSearches(stores);

  async function compare(title, callersOf) {
    const loads = {};
    for (const store of stores) loads[store.name] = await callersOf(store);
    console.log(title);
    printRates(await inTurns(loads, TURNS), stores[0].name);
  }

  await compare(
    `Pages of history, from anywhere in any player's past, ${READERS} at a time:`,
    ({ size, server, tokens }) =>
      Array(READERS).fill(async () => {
        const anyOf = (count) => Math.floor(Math.random() * count);
        const cursor = 1e6 + 30 + anyOf(size / PLAYERS - 30);
        const { rounds } = await ask(`${server}/v1/history?cursor=${cursor}`, tokens[anyOf(PLAYERS)]);
        if (rounds.length !== 20) throw new Error(`A page had ${rounds.length} rounds`);
      }),
  );

  console.log('The export of all of them:');
  for (const format of ['jsonl', 'csv']) {
    for (const { name, url } of stores) {
      const began = performance.now();
      const args = ['--import', PEAK_AT_EXIT, COMMAND, 'export', '--format', format, '--database-url', url];
      const child = spawn(process.execPath, args);
      child.stdout.resume();
      const [log, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
      if (status !== 0) throw new Error(log);
      const megabytes = Number(log.trim().split('\n').at(-1)) / 1024;
      const seconds = (performance.now() - began) / 1000;
      console.log(
        `  ${`${name}, ${format}`.padEnd(24)} ${megabytes.toFixed(0)} MB at the peak, ${seconds.toFixed(0)} s`,
      );
    }
  }

  await compare(`Commands, by ${PLAYERS} players who never pause:`, ({ server, tokens }) =>
    everyPlayer((index) => playerAt(server, tokens[index])),
  );

  await compareSearches(stores);
});
