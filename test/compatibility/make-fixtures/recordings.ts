import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseLines } from '../support/fixtures.ts';
import { databaseGauges, metricNames, restoreDatabase } from '../support/restored-database.ts';

/** Long enough for several sweeps. */
const RECOVERY_MS = 6000;
const PREFERRED_ACTIONS = ['accept', 'split', 'double', 'stand'];

/** Has the release open its own dump, and writes down what it prints, answers and sends to the wallet. */
export async function recordRelease({ build, fixtures, players, folder, write }) {
  const database = await restoreDatabase({ build, fixtures, folder, place: { data: join(folder, 'data') } });

  async function recordCommands(commands) {
    for (const [file, args] of Object.entries(commands)) write(`output/${file}`, await database.run(args));
    return commands;
  }

  const rounds = parseLines(await database.run(['export']));
  const period = ['--from', rounds[1].finishedAt, '--to', rounds[5].finishedAt];
  const before = await recordCommands({
    'export.jsonl': ['export'],
    'export.csv': ['export', '--format', 'csv'],
    'report.jsonl': ['report', '--json'],
    'report.txt': ['report', ...period, '--player', 'settled', '--currency', 'EUR', '--wallet', 'demo'],
    'owed.jsonl': ['owed'],
    'unfinished.jsonl': ['void', '--list'],
  });
  const exported = fixtures.path('output/export.jsonl');
  for (const command of ['replay', 'verify']) {
    write(`output/${command}.json`, await build.run([command, exported]));
  }

  for (const wallet of ['demo', 'own', 'hub88']) {
    const server = await database.serve(wallet);
    await sleep(RECOVERY_MS);
    const recovery = { gauges: await databaseGauges(server), walletCalls: database.walletCalls() };

    const exchanges = [];
    async function send(about, request) {
      const response = await database.send(server, request);
      exchanges.push({ about, request, response });
      return response.body;
    }
    for (const player of players.filter((player) => player.wallet === wallet)) await playOn(player, send);
    const stranger = players.find((player) => player.wallet !== wallet);
    await send("another wallet's token", { path: '/v1/session', token: stranger.token, body: {} });
    if (wallet === 'hub88') await callAsHub88(parseLines(fixtures.text('output/owed.jsonl')), send);
    if (wallet === 'demo') await sendMistakes(players[0], send);

    write(`wallets/${wallet}-replies.jsonl`, exchanges);
    write(`wallets/${wallet}.json`, {
      recovery,
      walletCalls: database.walletCalls(),
      metrics: await metricNames(server),
    });
    await server.stop();
  }

  const after = await recordCommands({
    'report-after.jsonl': ['report', '--json'],
    'owed-after.jsonl': ['owed'],
  });
  write('output/commands.json', { before, after });
  database.close();
}

/** What a player who comes back can ask: the session, the history, a repeat, the rest of a round, and a new one. */
async function playOn({ name, token, lastCommand }, send) {
  const ask = (about, path, body) => send(`${name}: ${about}`, { path, token, body });
  let state = await ask('session', '/v1/session', {});
  if (state.error) return;
  async function command(about, fields) {
    const reply = await ask(about, '/v1/commands', { id: randomUUID(), revision: state.revision, ...fields });
    if (!reply.error) state = reply;
    return reply;
  }
  async function finishRound() {
    while (state.round?.actions.length > 0) {
      const action = PREFERRED_ACTIONS.find((action) => state.round.actions.includes(action));
      const { error } = await command(action, { type: 'act', action });
      if (error) throw new Error(`${name}: ${error.message}`);
    }
  }

  if (lastCommand) await ask('a repeated command', '/v1/commands', lastCommand);
  await finishRound();
  const { next } = await ask('history', '/v1/history');
  if (next) await ask('second page of history', `/v1/history?cursor=${next}`);
  // The stored secret decides this round's cards. Those of any later round would be random.
  await command('a new deal', { type: 'deal', bets: [1000, 0, 0], clientSeed: 'after the upgrade' });
  await finishRound();
}

async function sendMistakes({ token, lastCommand }, send) {
  const { revision } = await send('session', { path: '/v1/session', token, body: {} });
  const deal = { id: randomUUID(), revision, type: 'deal', bets: [1000, 0, 0], clientSeed: 'a mistake' };
  const mistakes = {
    'a stored id on another command': { ...deal, id: lastCommand.id },
    'a stale revision': { ...deal, revision: 0 },
    'an odd bet': { ...deal, bets: [101, 0, 0] },
    'a bet over the limit': { ...deal, bets: [60_000, 0, 0] },
    'a bet over the balance': { ...deal, bets: [50_000, 50_000, 50_000] },
    'an action with no round': { id: deal.id, revision, type: 'act', action: 'hit' },
    'a body over limits.bodyBytes': { ...deal, padding: 'x'.repeat(1024) },
  };
  for (const [about, body] of Object.entries(mistakes))
    await send(about, { path: '/v1/commands', token, body });
  await send('no token', { path: '/v1/history' });
}

async function callAsHub88(owed, send) {
  const { id, round, player: user } = owed.find(({ wallet }) => wallet === 'hub88');
  const launch = { game_code: 'blackjack', operator_id: 8, currency: 'XXX', lang: 'de' };
  await send('the listing', { path: '/game/list', body: {} });
  await send('a launch for fun', { path: '/game/url', body: launch });
  await send('a round by its id', { path: '/game/round', body: { operator_id: 7, user, round } });
  await send('a round by its payment', { path: '/game/round', body: { transaction_uuid: id } });
  await send("another operator's round", { path: '/game/round', body: { operator_id: 8, round } });
}
