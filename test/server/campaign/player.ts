import { deepStrictEqual } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { hashToken } from '../../../src/server/play/tokens.ts';
import { actCommand, randomDeal } from '../support/player.ts';
import { ask } from '../support/child-process.ts';
import { forHub88, TABLES } from './tables.ts';

export const BALANCE = 100_000_000;

/**
 * Plays at random, on any server for each request. Now and then the casino's token expires under it, it opens
 * another table, or it walks away from a hand and another user takes its place. Gives the rounds as it dealt them,
 * with the results that it saw.
 */
export async function playOn(
  { database, tally, signal, anyServer, dealtAt },
  { wallet, index, name },
  random,
  goOn,
) {
  const seen = new Map();
  const pause = () => sleep(100, undefined, { signal });
  const isHub88 = wallet.id === undefined;
  const names = Object.keys(TABLES).map((table) => (isHub88 ? forHub88(table) : table));
  let tableName = names[random() % names.length];
  let generation = 0;
  let launched;
  let shown;

  async function launch(user = `${name}-${generation++}`) {
    for (;;) {
      try {
        launched = await wallet.launch(anyServer(random), {
          user,
          balance: BALANCE,
          ...(!isHub88 && { table: tableName }),
        });
        if (!isHub88) return;
        // Hub88's launch cannot name a table.
        const session = database.updateTable('sessions').where('tokenHash', '=', hashToken(launched.token));
        await session.set({ tableName }).execute();
        return;
      } catch {
        await pause();
      }
    }
  }

  async function send(path, body) {
    for (;;) {
      signal.throwIfAborted();
      const answer = await ask(anyServer(random) + path, launched.token, body).catch(() => undefined);
      const code = answer ? answer.error?.code : 'unavailable';
      if (code === 'session-expired') {
        tally.relaunches++;
        await launch(launched.user);
      } else if (code === 'unavailable') {
        tally.repeats++;
        await pause();
      } else return answer;
    }
  }

  async function open() {
    shown = await send('/v1/session', {});
    return shown;
  }

  await launch();
  let state = await open();
  while (state.round?.actions.length > 0 || goOn()) {
    const { revision, round } = state;
    const inPlay = round?.actions.length > 0;
    if (inPlay && random() % 200 === 0) {
      tally.left++;
      await launch();
      state = await open();
      continue;
    }
    if (random() % 25 === 0) {
      tally.moves++;
      tableName = names[random() % names.length];
      await launch(launched.user);
      state = await open();
      if (state.otherTable) tally.resumedAtOtherTable++;
      const dealt = seen.get(state.round?.id);
      if (dealt)
        deepStrictEqual(
          [state.table.rules, state.otherTable],
          [dealt.rules, dealt.table !== tableName || undefined],
        );
      continue;
    }
    if (!inPlay && shown.otherTable) {
      state = await open();
      continue;
    }
    if (random() % 100 === 0) launched.session.expired = true;
    const { rules } = shown.table;
    const command = inPlay
      ? actCommand(revision, round.actions[random() % round.actions.length])
      : { ...randomDeal(revision, random, rules), clientSeed: String(random()) };
    const reply = await send('/v1/commands', command);
    // Held up for long enough, a hand is played out by a server.
    if (reply.error && !(inPlay && reply.error.code === 'stale-revision'))
      throw new Error(`${JSON.stringify(command)} got ${JSON.stringify(reply)}`);
    state = reply.error ? await open() : reply;
    if (reply.error) continue;
    const { id, staked, returned, sideBets } = reply.round;
    if (!inPlay) {
      tally.dealt++;
      dealtAt[index] = performance.now();
      seen.set(id, {
        id,
        table: tableName,
        rules,
        bets: command.bets,
        sideBets: command.sideBets,
        sideResults: sideBets,
      });
    }
    if (returned !== undefined) seen.get(id).result = { staked, returned };
  }
  return [...seen.values()];
}
