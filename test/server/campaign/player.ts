import { setTimeout as sleep } from 'node:timers/promises';
import { actCommand, dealCommand } from '../support/player.ts';
import { ask } from '../support/child-process.ts';

export const BALANCE = 100_000_000;

/**
 * Plays at random, on any server for each request. Now and then the casino's token expires under it, or it walks
 * away from a hand and another user takes its place. Gives the finished rounds as it saw them.
 */
export async function playOn({ wallet, tally, signal, anyServer, dealtAt }, index, random, goOn) {
  const seen = [];
  const pause = () => sleep(100, undefined, { signal });
  let launched;

  async function launch(user) {
    for (;;) {
      launched = await wallet.launch(anyServer(random), { user, balance: BALANCE }).catch(() => undefined);
      if (launched) return;
      await pause();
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

  await launch();
  let table = await send('/v1/session', {});
  while (table.round?.actions.length > 0 || goOn()) {
    const { revision, round } = table;
    const inPlay = round?.actions.length > 0;
    if (inPlay && random() % 200 === 0) {
      tally.left++;
      await launch();
      table = await send('/v1/session', {});
      continue;
    }
    if (random() % 100 === 0) launched.session.expired = true;
    const bets = [100 + 2 * (random() % 500), 200 * (random() % 2), 302 * (random() % 2)];
    const command = inPlay
      ? actCommand(revision, round.actions[random() % round.actions.length])
      : { ...dealCommand(revision, bets), clientSeed: String(random()) };
    const reply = await send('/v1/commands', command);
    // Held up for long enough, a hand is played out by a server.
    if (reply.error && !(inPlay && reply.error.code === 'stale-revision'))
      throw new Error(`${JSON.stringify(command)} got ${JSON.stringify(reply)}`);
    table = reply.error ? await send('/v1/session', {}) : reply;
    if (reply.error) continue;
    if (!inPlay) {
      tally.dealt++;
      dealtAt[index] = performance.now();
    }
    const { id, staked, returned } = reply.round;
    if (returned !== undefined) seen.push({ id, staked, returned });
  }
  return seen;
}
